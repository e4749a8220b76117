// In which sessions each skill, subagent and server was offered, and in which it was used.
import { isCounted } from "../../agents/entry";
import type { LogFormat } from "../../agents/logs/format";
import { isItemKind, type ItemKind, type Piece, type Use } from "../../agents/logs/thread";
import type { Row } from "../../audit/rows";
import type { Logs } from "./logs";
import { itemKindOf, keyOf } from "./names";
import type { UsageItem } from "./result";
import type { Session } from "./sessions";

/** A file's folder and name. A plugin's skill is read at a path that has its version in it, so no more is compared. */
const FILE_END = /([^\\/]+)[\\/]+([^\\/]+\.md)$/;
const IN_SKILL = /(?:^|[\\/])skills[\\/]+([^\\/]+)[\\/]/;

export interface Tally {
  readonly kind: UsageItem["kind"];
  name: string;
  /** Where today's files have it. */
  readonly row?: Row;
  /** Its text in the latest session that logged any. */
  logged?: { readonly in: Session; readonly pieces: Set<Piece> };
  /** Sessions are added one at a time, so only the last can come again. Sets would take several times as long. */
  readonly offeredIn: Session[];
  readonly usedIn: Session[];
  lastUsed: number;
}

export class Tallies {
  private readonly byKey = new Map<string, Tally>();
  /** By a skill's file, and by a name without its plugin's. */
  private readonly byOtherKey = new Map<string, Tally[]>();
  private readonly byPiece = new Map<Piece, Tally>();
  /** Since when today's files have offered each thing. A server shares its file, so that must not have changed since. */
  private readonly onDisk: { kind: ItemKind; tally: Tally; since: number }[] = [];

  constructor(
    private readonly format: LogFormat,
    rows: readonly Row[],
    logs: Logs,
  ) {
    for (const row of rows) {
      const [kind, { name }] = [itemKindOf(row.entry), row.entry];
      if (!kind || name === undefined || this.byKey.has(keyOf(kind, name))) continue;
      const tally = this.added(kind, name, row);
      const times = isCounted(row.entry) && logs.timesOf(row.entry.path);
      if (times) this.onDisk.push({ kind, tally, since: kind === "mcp" ? times.modified : times.created });
    }
  }

  get all(): Tally[] {
    return [...this.byKey.values()];
  }

  add(session: Session): void {
    const { threads, log, updated, uses } = session;
    for (const { start, laterOffers } of threads) {
      for (const piece of start) this.addOffer(piece, session);
      for (const piece of laterOffers) this.addOffer(piece, session);
    }
    // Where a log does not list what was offered, a thing was if its file was there when the session was last written.
    const written = log.threads.size > 1 && "databaseReader" in session.format ? updated : log.modified;
    for (const { kind, tally, since } of this.onDisk) {
      if (written >= since && !threads.some(({ listed }) => listed.has(kind))) addOnce(tally.offeredIn, session);
    }
    for (const use of uses) {
      for (const tally of this.withStarted(this.usedBy(use))) {
        addOnce(tally.offeredIn, session);
        addOnce(tally.usedIn, session);
        tally.lastUsed = Math.max(tally.lastUsed, use.at || updated);
      }
    }
  }

  /** What a name may stand for. A short name that several plugins have stands for each. */
  find(kind: string, name: string): Tally[] {
    const key = keyOf(kind, name);
    const own = this.byKey.get(key);
    const others = this.byOtherKey.get(key) ?? [];
    return own?.row ? [own] : [...new Set([own ?? [], others].flat())];
  }

  /** With all that they put to work in turn, such as the skills that a subagent preloads. */
  withStarted(tallies: readonly Tally[]): Iterable<Tally> {
    if (!tallies.some(({ row }) => row)) return tallies;
    const all = new Set(tallies);
    for (const { row } of all) {
      const preloads = row?.entry.launch?.preloads?.map((name) => ({ kind: "skill", name })) ?? [];
      for (const { kind, name } of [...preloads, ...((row && this.format.startedBy?.(row.entry)) ?? [])]) {
        for (const other of this.find(kind, name)) all.add(other);
      }
    }
    return all;
  }

  private addOffer(piece: Piece, session: Session): void {
    const { kind, name } = piece;
    if (!isItemKind(kind)) return;
    let tally = this.byPiece.get(piece);
    if (!tally) {
      this.byPiece.set(piece, (tally = this.byKey.get(keyOf(kind, name)) ?? this.added(kind, name)));
      // A server's name as it was written tells more than one that was rewritten for a tool's name.
      if (!tally.row && /[^\w-]/.test(name)) tally.name = name;
    }
    addOnce(tally.offeredIn, session);
    tally.logged ??= { in: session, pieces: new Set() };
    if (tally.logged.in === session) tally.logged.pieces.add(piece);
  }

  private usedBy({ kind, name, match }: Use): Tally[] {
    if (kind === "file") {
      const found = name.endsWith(".md")
        ? this.byOtherKey.get(FILE_END.exec(name)?.slice(1).join("/") ?? "")
        : undefined;
      return found ?? this.byOtherKey.get(`${IN_SKILL.exec(name)?.[1] ?? ""}/SKILL.md`) ?? [];
    }
    if (match !== "prefix") {
      const found = this.find(kind, name);
      return found.length === 0 && match === "exact" ? [this.added(kind, name)] : found;
    }
    // The longest name wins: "git_hub_search" is a tool of "git_hub" before it is one of "git".
    const key = keyOf(kind, name);
    for (let end = key.lastIndexOf("_"); end > 0; end = key.lastIndexOf("_", end - 1)) {
      const server = this.byKey.get(key.slice(0, end));
      if (server) return [server];
    }
    return [];
  }

  private added(kind: ItemKind, name: string, row?: Row): Tally {
    const tally = { kind, name, row, offeredIn: [], usedIn: [], lastUsed: 0 };
    this.byKey.set(keyOf(kind, name), tally);
    const [, folder = name, file = "SKILL.md"] = FILE_END.exec(row?.path ?? "") ?? [];
    const shortNames = [
      name.replace(/^[^:]*:/, ""),
      name.replace(/^.*:/, ""),
      ...(file === "SKILL.md" ? [folder] : []),
    ];
    const keys = [...shortNames.map((short) => keyOf(kind, short)), ...(kind === "skill" ? [`${folder}/${file}`] : [])];
    for (const key of new Set(keys)) this.byOtherKey.set(key, [...(this.byOtherKey.get(key) ?? []), tally]);
    return tally;
  }
}

function addOnce(sessions: Session[], session: Session): void {
  if (sessions.at(-1) !== session) sessions.push(session);
}
