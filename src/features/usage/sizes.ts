// Tokens by length alone. Counting a conversation would take many times as long as reading it.
import type { DatedRequest, Reply } from "../../agents/logs/thread";
import { tokensPerO200kToken } from "../../audit/fixed-prompt";
import type { Model } from "../../models/model";

// These are fitted to what Claude was billed for code, command output and replies. docs/usage.md has their error.
const CHARACTERS_PER_O200K_TOKEN = 3.5;
/** What the API puts around each, in characters. */
export const FRAMING = { reply: 50, toolCall: 140, toolResult: 100 };

/** No text has this many characters to a token, but for a few words that may be one or two tokens. */
const IMPOSSIBLE = { charactersPerToken: 10, fromCharacters: 60 };

export function tokensIn(characters: number, model: Model | undefined): number {
  return (characters * (model ? tokensPerO200kToken(model) : 1)) / CHARACTERS_PER_O200K_TOKEN;
}

/** Without its thinking. */
export function charactersOf({ characters, toolCalls }: Reply): number {
  return characters + toolCalls * FRAMING.toolCall + (characters > 0 ? FRAMING.reply : 0);
}

/** Some clients log the count that a reply had when it began to stream. */
export function isOutputTooSmall({ output, reply, passes }: DatedRequest): boolean {
  const characters = reply.characters + reply.thinkingCharacters;
  return !passes && characters > Math.max(IMPOSSIBLE.fromCharacters, output * IMPOSSIBLE.charactersPerToken);
}

export function estimatedOutput({ reply }: DatedRequest, model: Model | undefined): number {
  return Math.round(tokensIn(charactersOf(reply) + reply.thinkingCharacters, model));
}
