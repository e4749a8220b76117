// Each skill, subagent, server and plugin: how often it was used, what it cost, and whether it may be called unused.
import { isCounted } from "../../agents/entry";
import type { Untraced } from "../../agents/logs/untraced";
import type { Row } from "../../audit/rows";
import { sum } from "../../base/lists";
import { rounded, sumIfKnown } from "./bill";
import type { Logs } from "./logs";
import { itemKindOf, NOUNS } from "./names";
import { SESSIONS_TO_JUDGE, type UsageItem } from "./result";
import { isoDate, type Session } from "./sessions";
import { Tallies, type Tally } from "./tallies";

/** What an agent loads today. */
export interface Offered {
  readonly rows: readonly Row[];
  readonly untraced: readonly Untraced[];
}

/** A session's requests in the period, and the list price of one more token in each. */
export type Exposure = (session: Session) => { readonly requests: number; readonly price: number | null };

/** `sessions` are one agent's billed ones, newest first. */
export function itemsOf(sessions: readonly Session[], offered: Offered, logs: Logs, exposure: Exposure): UsageItem[] {
  const format = sessions[0]?.format;
  if (!format) return [];
  const tallies = new Tallies(format, offered.rows, logs);
  for (const session of sessions) tallies.add(session);
  const kept = keptOf(tallies, offered.untraced);

  const itemOf = (tally: Tally, tokens: number | null, keptBecause = kept.get(tally)): UsageItem => {
    const { kind, name, row, offeredIn, usedIn, lastUsed } = tally;
    const exposures = offeredIn.map(exposure);
    const price = sumIfKnown(exposures.map((one) => one.price));
    return {
      agent: format.agent,
      kind,
      name,
      tokens,
      offeredIn: offeredIn.length,
      usedIn: usedIn.length,
      lastUsed: usedIn.length > 0 ? isoDate(lastUsed) : null,
      isUnused: offeredIn.length >= SESSIONS_TO_JUDGE && usedIn.length === 0 && keptBecause === undefined,
      ...(keptBecause !== undefined && { keptBecause }),
      periodTokens: tokens && tokens * sum(exposures.map(({ requests }) => requests)),
      periodCostUsd: tokens === null || price === null ? null : rounded(tokens * price),
      path: row?.path ?? null,
      ...(row?.entry.plugin !== undefined && { plugin: row.entry.plugin }),
    };
  };

  const all = tallies.all.filter(({ row, offeredIn }) => offeredIn.length > 0 || (row && isCounted(row.entry)));
  const pluginOf = ({ row, name }: Tally): string | undefined =>
    row ? row.entry.plugin?.replace(/(?<=.)@.*/, "") : format.pluginOf?.(name);
  const plugins = [...new Set(all.flatMap((tally) => pluginOf(tally) ?? []))].map((name) => {
    const members = all.filter((tally) => pluginOf(tally) === name);
    const present = members.some(({ row }) => row) ? members.filter(({ row }) => row) : members;
    const sizes = present.flatMap((member) => tokensOf(member) ?? []);
    return itemOf(pluginTally(name, members), sizes.length > 0 ? sum(sizes) : null, whyKept(present, kept, offered));
  });
  return [...all.map((tally) => itemOf(tally, tokensOf(tally))), ...plugins];
}

function keptOf(tallies: Tallies, untraced: readonly Untraced[]): Map<Tally, string> {
  const kept = new Map<Tally, string>();
  for (const { kind, name, why } of untraced) {
    const own = tallies.find(kind, name);
    for (const tally of tallies.withStarted(own)) {
      kept.set(tally, own.includes(tally) ? why : `the ${NOUNS[kind]} ${name} uses it, and ${why}`);
    }
  }
  return kept;
}

/** Turning a plugin off takes all of its parts away, and not only those that a log can show in use. */
function whyKept(members: readonly Tally[], kept: Map<Tally, string>, { rows, untraced }: Offered): string | undefined {
  const id = members[0]?.row?.entry.plugin;
  if (id === undefined) return undefined;
  const declared = untraced.find(({ kind, name }) => kind === "plugin" && name === id);
  if (declared) return declared.why;
  const loaded = rows.find(({ entry }) => entry.plugin === id && entry.tier !== "manual" && !itemKindOf(entry));
  if (loaded) return `it loads ${loaded.path}, which works without a trace in the log`;
  const member = members.find((one) => kept.has(one));
  return member && `it has the ${NOUNS[member.kind]} ${member.name}, and ${kept.get(member) ?? ""}`;
}

function tokensOf({ kind, row, logged }: Tally): number | null {
  if (row && !isCounted(row.entry)) return row.entry.tier === "manual" ? 0 : row.tokens;
  const sizes = Array.from(logged?.pieces ?? [], ({ tokens }) => tokens);
  // A server's text comes in several pieces. Any other that is given twice was listed again.
  return row?.tokens ?? (logged ? sum(kind === "mcp" ? sizes : sizes.slice(-1)) : null);
}

function pluginTally(name: string, members: readonly Tally[]): Tally {
  return {
    kind: "plugin",
    name,
    row: members.find(({ row }) => row)?.row,
    offeredIn: [...new Set(members.flatMap(({ offeredIn }) => offeredIn))],
    usedIn: [...new Set(members.flatMap(({ usedIn }) => usedIn))],
    lastUsed: Math.max(...members.map(({ lastUsed }) => lastUsed)),
  };
}
