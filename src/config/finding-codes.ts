export type Severity = "error" | "warning" | "info";

export const DEFAULT_SEVERITIES = {
  "window-constrained": "error",
  unreadable: "error",
  "over-conditional-budget": "error",
  "over-budget": "warning",
  "over-file-budget": "warning",
  "subagent-over-budget": "warning",
  truncated: "warning",
  "truncated-in-subfolder": "warning",
  "skill-dropped": "warning",
  "broken-import": "warning",
  misread: "warning",
  unscoped: "warning",
  "git-ignored": "warning",
  "not-measured": "warning",
  "near-budget": "info",
  "subagent-near-budget": "info",
  duplicate: "info",
  "not-loaded": "info",
  "stale-reference": "info",
} as const satisfies Record<string, Severity>;

export type FindingCode = keyof typeof DEFAULT_SEVERITIES;

export const FINDING_CODES = Object.keys(DEFAULT_SEVERITIES) as FindingCode[];
