import type { Evidence } from "../../core/agents/agent";
import type { Report, ReportEntry } from "../../core/report/report";
import { labelled } from "../../core/text/numbers";

const EVIDENCE: Record<Evidence, string> = {
  verified: "verified against the real client",
  source: "read from the vendor's source",
  docs: "read from the vendor's docs",
  "second-hand": "taken from second-hand notes",
};

/** "Codex", or "Codex in packages/api" for a start folder other than the root. */
export function titleOf({ name, cwd }: Pick<Report, "name" | "cwd">): string {
  return cwd === "." ? name : `${name} in ${cwd}`;
}

export function tokensIn({ counter }: Pick<Report, "counter">, count: number | null): string {
  return count === null ? "not measured" : labelled(count, counter.kind);
}

export function labelOf({ name, path }: Pick<ReportEntry, "name" | "path">): string {
  return name ?? path;
}

/** A long path would push the numbers out of a narrow view, so it keeps only its end. */
export function shortened(path: string, most = 26): string {
  const start = path.indexOf("/", path.length - most);
  return path.length <= most || !path.includes("/")
    ? path
    : `…${path.slice(start === -1 ? path.lastIndexOf("/") : start)}`;
}

/** How far the load rules can be trusted. Nothing for custom paths, which have no rules. */
export function evidenceOf({
  agent,
  evidence,
  version,
}: Pick<Report, "agent" | "evidence" | "version">): string | undefined {
  return agent === "custom" ? undefined : `Load rules ${EVIDENCE[evidence]}${version ? `, version ${version}` : ""}.`;
}

/** Anything above 0 fills a cell, and only a full budget fills them all. */
export function bar(fraction: number, cells: number): string {
  const filled =
    fraction >= 1 ? cells : Math.min(cells - 1, Math.max(fraction > 0 ? 1 : 0, Math.round(fraction * cells)));
  return "▰".repeat(filled) + "▱".repeat(cells - filled);
}

export function signed(change: number, format: (count: number) => string): string {
  return `${change < 0 ? "−" : "+"}${format(Math.abs(change))}`;
}
