// A plan is data. Anyone may have written it, so nothing in it is trusted.
import * as v from "valibot";
import { grouped } from "../../base/text/numbers";
import { PlanError, refuse } from "./plan-error";

export const PLAN_LIMITS = {
  bytes: 1024 * 1024,
  steps: 200,
  textsPerStep: 1000,
  globsPerStep: 20,
  /** Of `when`, `why`, a path, a glob and a description. */
  lineLength: 1000,
  rewriteLength: 20_000,
} as const;

const string = (longest: number) =>
  v.pipe(
    v.string("must be text in quotes"),
    v.maxLength(longest, `is past the limit of ${grouped(longest)} characters`),
    v.check((text) => text.isWellFormed(), "has a broken character"),
    // They could hide words from whoever reviews the diff.
    v.regex(/^(?:[\t\n\r]|[^\p{Cc}\u2028-\u202e\u2066-\u2069\u{e0000}-\u{e007f}])*$/u, "has a control character"),
  );

const line = v.pipe(
  string(PLAN_LIMITS.lineLength),
  v.trim(),
  v.nonEmpty("is empty"),
  v.regex(/^[^\n\r]*$/, "must be one line"),
);

const lines = (most: number) =>
  v.pipe(
    v.array(line, "must be a list in square brackets"),
    v.nonEmpty("is empty"),
    v.maxLength(most, `is past the limit of ${grouped(most)} items`),
  );

const text = lines(PLAN_LIMITS.textsPerStep);
const when = v.optional(line);
const name = v.pipe(
  line,
  v.regex(/^(?=.{1,64}$)[\p{L}\p{M}\p{N}]+(?:[-_][\p{L}\p{M}\p{N}]+)*$/u, 'must be a short name such as "api-tests"'),
);

const step = <const Do extends string, Entries extends v.ObjectEntries>(kind: Do, entries: Entries) =>
  v.strictObject({ do: v.literal(kind), ...entries, why: v.optional(string(PLAN_LIMITS.lineLength)) });

const stepSchema = v.variant(
  "do",
  [
    step("unload", { file: line, when }),
    step("move", { text, to: line, when }),
    step("scope", { text, name, paths: lines(PLAN_LIMITS.globsPerStep), when }),
    step("skill", { text, name, when: line }),
    step("rewrite", { text, with: string(PLAN_LIMITS.rewriteLength) }),
    step("describe", { file: line, with: line }),
    step("repair", { id: line }),
  ],
  "must be unload, move, scope, skill, rewrite, describe or repair",
);

const planSchema = v.object(
  {
    schemaVersion: v.literal(1, "must be 1"),
    steps: v.pipe(
      v.array(v.unknown(), "must be a list in square brackets"),
      v.maxLength(PLAN_LIMITS.steps, `is past the limit of ${PLAN_LIMITS.steps} steps`),
    ),
    fingerprint: v.optional(v.record(v.string(), v.string("must be text"), "must be an object")),
  },
  'must be an object such as { "schemaVersion": 1, "steps": [] }',
);

/** `text` names sections (`AGENTS.md#releasing`), whole blocks (`AGENTS.md:120-160`) or whole files. */
export type PlanStep = { why?: string | undefined } & (
  | { do: "unload"; file: string; when?: string | undefined }
  | { do: "move"; text: string[]; to: string; when?: string | undefined }
  | { do: "scope"; text: string[]; name: string; paths: string[]; when?: string | undefined }
  | { do: "skill"; text: string[]; name: string; when: string }
  | { do: "rewrite"; text: string[]; with: string }
  | { do: "describe"; file: string; with: string }
  | { do: "repair"; id: string }
);
export type StepOf<Do extends PlanStep["do"]> = Extract<PlanStep, { do: Do }>;

export interface Plan {
  readonly schemaVersion: 1;
  readonly steps: readonly PlanStep[];
  /** A hash for each file that the steps were made from. The plan is refused once one differs. */
  readonly fingerprint?: Readonly<Record<string, string>> | undefined;
}

/** Its steps are still to be checked, each by `parseStep`, so that one fault hides no other. */
export function parsePlan(data: unknown): Omit<Plan, "steps"> & { readonly steps: readonly unknown[] } {
  const { success, output, issues } = v.safeParse(planSchema, data);
  if (success) return output;
  throw new PlanError(issues.map((issue) => ({ reason: described(issue, "The plan") })));
}

export function parseStep(data: unknown): PlanStep {
  const { success, output, issues } = v.safeParse(stepSchema, data, { abortPipeEarly: true });
  const reasons = (issues ?? []).slice(0, 5).map((issue) => described(issue, "A step"));
  return success ? output : refuse(reasons.join(" "));
}

function described(issue: v.BaseIssue<unknown>, whole: string): string {
  const key = v.getDotPath(issue)?.slice(0, 60);
  if (key === undefined) return `${whole} ${issue.type === "variant" ? "must be an object" : issue.message}.`;
  if (issue.expected === "never") return `"${key}" is not a key of this kind of step. Leave it out.`;
  return `"${key}" ${issue.input === undefined ? "is missing" : issue.message}.`;
}
