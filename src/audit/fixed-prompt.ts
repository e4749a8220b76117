import type { Agent } from "../agents/agent";
import type { Entry } from "../agents/entry";
import type { Scan } from "../agents/scan";
import type { Model } from "../models/model";
import type { TokenizerId } from "../tokens/counter";
import type { FixedPromptRow } from "./report";

/** Tokens for each o200k token of Markdown. The families that are not here are within 5% of o200k. */
const PER_O200K_TOKEN: Partial<Record<TokenizerId, number>> = {
  claude_v3: 1.184,
  claude_v4_7: 1.654,
  gemma3: 1.089,
  gemma4: 1.089,
};

export function tokensPerO200kToken({ tokenizer }: Model): number {
  return PER_O200K_TOKEN[tokenizer] ?? 1;
}

/** Only the size of a vendor's prompt is kept here, never its text, so it is scaled and not counted. */
export function fixedPromptRow(agent: Agent, scan: Scan, entries: readonly Entry[] = []): FixedPromptRow | null {
  const { model } = scan.at;
  const measured = agent.fixedPrompt?.(scan, entries);
  if (!measured || agent.version === undefined) return null;
  const tokens = Math.round(measured.o200kTokens * tokensPerO200kToken(model));
  return { tokens, version: measured.version ?? agent.version, model: measured.model };
}
