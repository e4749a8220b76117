import { SUBAGENT_MODES } from "../../window/subagent";
import type { Plan } from "../../features/window-plan/plan";
import { grouped, labelled, percent, plural } from "../../base/text/numbers";
import { printable } from "../../base/text/printable";
import type { Colors } from "../cli";
import { table } from "../table";
import { headingOf } from "../wording/audit";
import { joined, section, STATUS_COLOR } from "./text";

export interface CountedConversation {
  readonly file: string;
  readonly messages: number;
  /** Records of a log that hold no message, were compacted or are a subagent's. */
  readonly skipped: number;
  /** Only for a log that has any. */
  readonly compactions?: number;
  readonly tokens: number;
  /** The part of `tokens` that is in system messages. */
  readonly systemTokens: number;
}

export function planText(plan: Plan, conversation: CountedConversation | null, colors: Colors): string {
  const { bold } = colors;
  const sections = [
    section(bold(printable(headingOf(plan))), [windowLines(plan, colors)]),
    section(bold("Recall"), [recallLines(plan)]),
    section(bold("Compaction"), [
      conversation ? conversationLines(plan, conversation) : [],
      compactionLines(plan, colors),
    ]),
  ];
  if (plan.subagents.length > 0) sections.push(section(bold("Subagents"), subagentBlocks(plan, colors)));
  return joined(sections);
}

/** For a number that the agent's fixed prompt is part of, which is an estimate whatever the counter. */
function withContext({ context, counter }: Plan, tokens: number): string {
  return labelled(tokens, context.fixedPrompt > 0 ? "estimate" : counter.kind);
}

function windowLines(plan: Plan, { bold, dim }: Colors): string[] {
  const { context, contextWindow, responseReserve, recall, counter } = plan;
  const row = (tokens: number, shown: string, what: string): string[] => [shown, percent(tokens / contextWindow), what];
  const gap = plan.complete ? "" : dim("  (incomplete: some of what loads is not measured)");
  const fixed = row(
    context.fixedPrompt,
    labelled(context.fixedPrompt, "estimate"),
    `${plan.name}'s system prompt and built-in tools`,
  );
  const rows = [
    ["Tokens", "Share", "Of the window"].map(dim),
    ...(context.fixedPrompt > 0 ? [fixed] : []),
    row(context.workspace, labelled(context.workspace, counter.kind), `Always-loaded context${gap}`),
    row(responseReserve, grouped(responseReserve), "Reserved for the reply"),
    row(recall.memory, withContext(plan, recall.memory), `Memory: ${percent(recall.memShare)} of what is left`),
    row(recall.history, withContext(plan, recall.history), "History: the rest"),
    [bold(grouped(contextWindow)), "", bold("Window")],
  ];
  const excess = context.tokens + responseReserve - contextWindow;
  const overflow = `The context and the response reserve exceed the window by ${withContext(plan, excess)} tokens.`;
  return [...table(rows, "rrl"), ...(excess > 0 ? ["", overflow] : [])];
}

function recallLines(plan: Plan): string[] {
  const { k, chunkTokens, dedupRadius, fallback, overflowTokens } = plan.recall;
  const exceeds = `history exceeds its share by ${withContext(plan, overflowTokens)} tokens`;
  const why = {
    none: "history is within its share",
    "drop-duplicates": "history is within its share, and memory is large enough to hold repeats",
    "truncate-oldest": exceeds,
    "summarize-oldest": exceeds,
  };
  return [
    k === 0
      ? `Memory has no room for a chunk of ${grouped(chunkTokens)} tokens.`
      : `Retrieve ${plural(k, "chunk")} of ${grouped(chunkTokens)} tokens. Chunks with a similarity from ${dedupRadius} count as one.`,
    `Fallback: ${fallback} (${why[fallback]}).`,
  ];
}

function conversationLines(
  { counter }: Plan,
  { file, messages, skipped, compactions, tokens, systemTokens }: CountedConversation,
): string[] {
  const system = `${labelled(systemTokens, counter.kind)} of them are in system messages. Any context that those repeat is counted twice.`;
  return [
    `Read ${plural(messages, "message")} from ${printable(file)}, and skipped ${plural(skipped, "record")}: ${labelled(tokens, counter.kind)} tokens.`,
    ...(compactions ? [`The log has ${plural(compactions, "compaction")}. The count starts from the latest.`] : []),
    ...(systemTokens > 0 ? [system] : []),
  ];
}

function compactionLines(plan: Plan, { green, red }: Colors): string[] {
  const { used, limit, startsAt, room, turnsLeft } = plan.compaction;
  return [
    `Starts at ${grouped(startsAt)} tokens, of a limit of ${grouped(limit)}.`,
    `In use: ${withContext(plan, used)}, the context and ${grouped(plan.historyTokens)} of history.`,
    room === 0
      ? red("No room is left: compaction is due.")
      : green(`Room for ${withContext(plan, room)} more: ${plural(turnsLeft, "turn")} of ${grouped(plan.turnTokens)}.`),
  ];
}

function subagentBlocks(plan: Plan, colors: Colors): string[][] {
  const { dim } = colors;
  const rows = plan.subagents.map(({ name, path, scope, modes }) => [
    ...SUBAGENT_MODES.map((mode) => {
      const { tokens, status } = modes[mode];
      const count = mode === "isolated" ? labelled(tokens, plan.counter.kind) : withContext(plan, tokens);
      return status === "ok" ? count : colors[STATUS_COLOR[status]](`${status} ${count}`);
    }),
    printable(name) + dim(`  (${printable(path)}${scope === "user" ? ", this machine only" : ""})`),
  ]);
  const notes = [
    `Tokens at the start, against a budget of ${grouped(plan.subagentBudget)} for each.`,
    "Isolated: its own prompt, the context that it inherits and a hand-off. Fork and shared: all that is in use.",
  ];
  return [table([["Isolated", "Fork", "Shared", "Subagent"].map(dim), ...rows], "rrrl"), notes.map(dim)];
}
