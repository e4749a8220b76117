// opencode keeps all its sessions in one SQLite file. Version 1 has a row for each session, message and part of a message.
// Version 2 has tables of its own in the same file, in which a message holds its parts.
import { attempted } from "../../base/errors";
import { asFields, fieldAt } from "../../base/text/fields";
import { isFields, type Fields } from "../../base/text/frontmatter";
import { absolutePath, childOf } from "../../files/paths";
import { folderFrom, type Database, type DatabaseFormat } from "../logs/format";
import type { Log } from "../logs/log";
import type { Thread } from "../logs/thread";
import { asName, asTime, textIn } from "../logs/values";
import { figuresIn, readMessageV1, readMessageV2 } from "./log-messages";

/** Newest first: version 2 takes over a session of version 1 under the same id. */
const VERSIONS = [
  { sessions: "session_v2", messages: "session_message", order: "seq" },
  { sessions: "session", messages: "message", order: "time_created", parts: "part" },
];

export const opencodeLog: DatabaseFormat = {
  agent: "opencode",
  label: "opencode",
  folders: (search) => [childOf(folderFrom(search, "XDG_DATA_HOME", "~/.local/share"), "opencode")],

  find(folder, search) {
    const named = search.env.OPENCODE_DB;
    if (named) return [absolutePath(named, folder, search.home)];
    // Each release channel but the usual ones has a file of its own.
    return search.list(folder).flatMap((name) => (/^opencode(?:-.*)?\.db$/.test(name) ? childOf(folder, name) : []));
  },

  databaseReader(log, isWanted) {
    const done = new Set<unknown>();
    /** How each session stood when all its messages had been read. */
    const settled = new Map<string, string>();
    return (database) => {
      const versions = VERSIONS.filter(({ sessions }) => database.has(sessions));
      if (versions.length === 0) throw new Error("it has no table of sessions");
      const updates = new Map<string, number>();
      for (const tables of versions) {
        for (const session of database.all(tables.sessions)) {
          const [id, cwd, updated = Infinity] = [
            asName(session.id),
            asName(session.directory),
            asTime(session.time_updated),
          ];
          if (!id || !cwd || !isWanted(cwd, updated) || updated <= (updates.get(id) ?? 0)) continue;
          updates.set(id, updated);
          const state = [updated, database.count(tables.messages, "session_id", id)].join();
          if (settled.get(tables.sessions + id) === state) continue;
          const thread = log.thread(id, asName(session.parent_id));
          thread.cwd = cwd;
          thread.at(asTime(session.time_created)).at(asTime(session.time_updated));
          if (readMessages(log, thread, database, tables, done)) settled.set(tables.sessions + id, state);
        }
      }
    };
  },
};

/** A message is rewritten until it is finished, so each is read once, when it is. False while the last is not. */
function readMessages(
  log: Log,
  thread: Thread,
  database: Database,
  { messages, order, parts }: (typeof VERSIONS)[number],
  done: Set<unknown>,
): boolean {
  const rows = database.where(messages, "session_id", thread.id);
  rows.sort((a, b) => Number(a[order]) - Number(b[order]));
  const lastReply = rows.findLast(({ type }) => parts !== undefined || type === "assistant" || type === "compaction");
  for (const row of rows) {
    if (done.has(row.id)) continue;
    const message = dataOf(log, row);
    const isFinished = fieldAt(message.time, "completed") !== undefined || figuresIn(message).input > 0;
    if (!isFinished && row === lastReply) return false;
    const own = parts === undefined ? undefined : database.where(parts, "message_id", textIn(row.id));
    done.add(row.id);
    thread.at(asTime(row.time_updated));
    if (own)
      readMessageV1(
        thread,
        message,
        own.map((part) => dataOf(log, part)),
      );
    else readMessageV2(log, thread, textIn(row.type), message);
  }
  return true;
}

function dataOf(log: Log, { data }: Fields): Fields {
  const parsed = attempted((): unknown => JSON.parse(textIn(data)));
  if (!isFields(parsed)) log.skipped[data === undefined ? "tooLong" : "broken"]++;
  return asFields(parsed);
}
