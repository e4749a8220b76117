// What a window holds, step by step. The bill says exactly how much each step added: the input of one request less that of
// the one before. Only how that is shared among the step's rows is estimated.
import type { Addition, DatedRequest, Drop } from "../../agents/logs/thread";
import type { Model } from "../../models/model";
import type { FillPart } from "./result";
import type { Session } from "./sessions";
import { charactersOf, FRAMING, tokensIn } from "./sizes";
import type { Models } from "./weigher";

const PARTS = { tool: "tools", hook: "hooks", conditional: "conditional", conversation: "conversation" } as const;

/** A compaction keeps these. */
const LOADED: readonly FillPart[] = ["client", "project", "personal", "unexplained"];

/** What gives way when the bill shows a drop that the log does not. Within a part, the oldest goes first. */
const GIVES_WAY: readonly FillPart[] = [
  "tools",
  "conversation",
  "hooks",
  "conditional",
  "unexplained",
  "client",
  "personal",
  "project",
];

/** The part of a request by which the estimate of what is always loaded may be too high. */
const START_ERROR = 0.1;

/** Something in the window. `tokens` is an estimate by its size until the bill has been shared. */
export interface Share {
  readonly part: FillPart;
  /** The index of the first request that held it. */
  readonly request: number;
  readonly from?: Addition | "reply" | "thinking";
  /** Its size was billed as output. */
  readonly isExact?: boolean;
  tokens: number;
}

/** One request, and what happened since the one before. */
export interface Step {
  readonly index: number;
  readonly request: DatedRequest;
  readonly changes: (Addition | Drop)[];
}

/** Up to its latest request, with the history that it was forked from. */
export function stepsOf({ threads, requests }: Pick<Session, "threads" | "requests">): Step[] {
  const steps = new Map<string, Step>();
  for (const thread of threads) {
    const own = thread.requests.map((request, index): Step => ({ index, request, changes: [] }));
    for (const change of thread.changes) own[change.request]?.changes.push(change);
    for (const step of own) if (step.request.input && !steps.has(step.request.id)) steps.set(step.request.id, step);
  }
  const [all, last] = [[...steps.values()], requests.at(-1)];
  const end = all.findIndex(({ request }) => request.id === last?.id);
  return all.slice(0, end + 1).map((step, at) => (at === end && last ? { ...step, request: last } : step));
}

/** What the last step's request held. `start` has estimates of what the first did. */
export function sharesOf(steps: readonly Step[], start: readonly Share[], models: Models): Share[] {
  let held: Share[] = [];
  let before: DatedRequest | undefined;
  for (const step of steps) {
    held = before ? afterStep(held, before, step, models) : atStart(start, step, models);
    before = step.request;
  }
  return held;
}

/** What a step added, each by its size. */
export function addedIn({ index, request, changes }: Step, before: DatedRequest | undefined, models: Models): Share[] {
  const model = models(request.model);
  const added = before ? replyOf(before, index, model) : [];
  for (const change of changes) if ("characters" in change) added.push(shareOf(change, model));
  return added;
}

/** Gives `tokens` to these by their size. A reply whose output was billed keeps that, if there is room. */
export function divide(tokens: number, shares: readonly Share[]): void {
  const estimated = shares.filter(({ isExact }) => !isExact);
  const rest = tokens - (total(shares) - total(estimated));
  if (rest >= 0 && total(estimated) > 0) scale(estimated, rest);
  else scale(shares, tokens);
}

function atStart(start: readonly Share[], step: Step, models: Models): Share[] {
  const input = step.request.input ?? 0;
  const held = start.map((share) => ({ ...share }));
  // Of the estimates, that of the client's prompt is the least sure.
  shrink(held, total(held) - input, ["client"]);
  if (total(held) > input) scale(held, input);
  const added = addedIn(step, undefined, models);
  const room = Math.max(0, input - total(held));
  scale(added, Math.min(total(added), room));
  return [...held, { part: "unexplained", request: 0, tokens: Math.max(0, room - total(added)) }, ...added];
}

function afterStep(heldBefore: Share[], before: DatedRequest, step: Step, models: Models): Share[] {
  const { index, request, changes } = step;
  const [input, model] = [request.input ?? 0, models(request.model)];
  let [held, added, kept] = [heldBefore, replyOf(before, index, model), before.input ?? 0];
  const keepOnly = (isKept: (share: Share) => boolean): void => {
    [held, added] = [held.filter(isKept), added.filter(isKept)];
    kept = total(held);
  };

  let isShrunk = false;
  for (const change of changes) {
    if ("characters" in change) added.push(shareOf(change, model));
    else keepOnly(survivorsOf(change));
    isShrunk ||= change.kind === "clearing" && kept === before.input;
  }

  // Many models drop their thinking when a new turn begins, and no log says so. The bill does.
  if (input - kept < total(added) / 2) {
    const isNewTurn = !added.some(({ part }) => part === "tools");
    const isKept = ({ from, request: at }: Share): boolean => from !== "thinking" || (!isNewTurn && at < index);
    const error = (shares: readonly Share[]): number => Math.abs(total(shares) - input);
    const all = [...held, ...added];
    if (error(all.filter(isKept)) < error(all)) keepOnly(isKept);
  }

  const isRecounted = model?.tokenizer !== models(before.model)?.tokenizer;
  if (input >= kept && !isShrunk && !isRecounted) {
    if (total(added) === 0) added.push({ part: "conversation", request: index, tokens: 1 });
    divide(input - kept, added);
  } else {
    // The bill cannot tell what came from what went, so the new rows keep their estimates, as far as there is room.
    const loaded = total(held.filter(({ part }) => LOADED.includes(part) && part !== "unexplained"));
    scale(added, Math.min(total(added), Math.max(input - loaded, input * START_ERROR)));
    if (isRecounted) {
      // Another tokenizer changes every size, but by no more than the two are known to differ.
      const most = (1 + START_ERROR) * (tokensIn(kept, model) / tokensIn(1, models(before.model)));
      scale(held, Math.min(most, input - total(added)));
    }
    const excess = total(held) + total(added) - input;
    if (excess > 0) shrink(held, excess, GIVES_WAY);
    else added.push({ part: "conversation", request: index, tokens: -excess });
  }
  for (const share of added) held.push(share);
  return held;
}

function survivorsOf(drop: Drop): (share: Share) => boolean {
  return ({ part, request, from }) => {
    if (LOADED.includes(part)) return true;
    if (drop.kind === "clearing") return typeof from !== "object" || from.clearedAt !== drop.request;
    return drop.kind === "rewind" && (request < drop.to || (request === drop.to && typeof from === "string"));
  };
}

function shareOf(from: Addition, model: Model | undefined): Share {
  const { kind, request, characters } = from;
  const tokens = tokensIn(characters + (kind === "tool" ? FRAMING.toolResult : 0), model);
  return { part: PARTS[kind], request, from, tokens };
}

/** A log that has thinking's text has only a summary of it, so thinking is what the rest of the reply leaves of the output. */
function replyOf({ output, thinking, reply, passes }: DatedRequest, request: number, model?: Model): Share[] {
  const [said, thought] = [tokensIn(charactersOf(reply), model), tokensIn(reply.thinkingCharacters, model)];
  const isExact = !passes && output >= (said + thought) / 2;
  const billedThinking = Math.min(output, thinking || (thought > 0 ? Math.max(0, output - said) : 0));
  const [shown, hidden] = isExact ? [output - billedThinking, billedThinking] : [Math.max(said, output), thought];
  return [
    { part: "conversation", request, from: "thinking", isExact, tokens: hidden },
    { part: "conversation", request, from: "reply", isExact, tokens: shown },
  ];
}

function total(shares: readonly Share[]): number {
  return shares.reduce((all, { tokens }) => all + tokens, 0);
}

function scale(shares: readonly Share[], tokens: number): void {
  const factor = tokens / (total(shares) || 1);
  for (const share of shares) share.tokens *= factor;
}

function shrink(shares: readonly Share[], tokens: number, order: readonly FillPart[]): void {
  let left = tokens;
  for (const part of order) {
    for (const share of shares) {
      if (left <= 0) return;
      const cut = share.part === part ? Math.min(left, share.tokens) : 0;
      share.tokens -= cut;
      left -= cut;
    }
  }
}
