// How every surface names a report and its numbers.
import type { Tier } from "../agents/entry";
import type { Report } from "./report";
import { grouped, labelled, percent, short } from "../base/text/numbers";

const EVIDENCE: Readonly<Record<Report["evidence"], string>> = {
  verified: "verified against the agent's real requests",
  source: "read from the agent's source",
  docs: "taken from the agent's docs",
  "second-hand": "second-hand, from others' notes on the agent",
};

export const TIER_NAMES: Readonly<Record<Tier, string>> = {
  always: "Always loaded",
  listed: "Descriptions only",
  conditional: "Loaded for matching files",
  manual: "Loaded when you ask",
};

/** "Codex", or "Codex in packages/api" for a start folder other than the root. */
export function titleOf({ name, cwd, plugin }: Pick<Report, "name" | "cwd" | "plugin">): string {
  if (plugin !== undefined) return `${plugin} in ${name}`;
  return cwd === "." ? name : `${name} in ${cwd}`;
}

export function tokensIn({ counter }: Pick<Report, "counter">, count: number | null): string {
  return count === null ? "not measured" : labelled(count, counter.kind);
}

/** "20k", but "1,850": a budget that was rounded could not be compared with the total beside it. */
export function budgetLabel(budget: number): string {
  return budget % 1000 === 0 && budget < 1_000_000 ? short(budget) : grouped(budget);
}

/** "86%". */
export function shareOfBudget({ total, budget }: Pick<Report, "total" | "budget">): string {
  return percent(total / budget);
}

/** "Counted exactly with OpenAI's o200k tokenizer." */
export function countedWith({ kind, label }: Report["counter"]): string {
  return `${{ exact: "Counted exactly", reconstructed: "Counted", estimate: "Estimated (~)" }[kind]} with ${label}.`;
}

/** How far the load rules can be trusted. Nothing for custom paths, which have no rules. */
export function evidenceOf({
  agent,
  evidence,
  version,
}: Pick<Report, "agent" | "evidence" | "version">): string | undefined {
  return agent === "custom" ? undefined : `Loading rules: ${EVIDENCE[evidence]}${version ? ` (${version})` : ""}.`;
}

/** How much of the model's window is left after the context, the system prompt and what is reserved for the reply. */
export function roomOf({ window, counter, fixedPrompt }: Pick<Report, "window" | "counter" | "fixedPrompt">): string {
  const room = labelled(window.usableBudget, fixedPrompt ? "estimate" : counter.kind);
  return `Room for the conversation: ${room} of the window's ${grouped(window.contextWindow)} tokens.`;
}

/** Whether "Get Under Budget" has work to do. */
export function needsTrimming(report?: Pick<Report, "status" | "lostTokens">): boolean {
  return report !== undefined && (report.status === "over" || report.lostTokens > 0);
}
