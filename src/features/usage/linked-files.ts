// Whether the files that loaded text points to are ever read.
import type { Workspace } from "../../audit/workspace";
import { childOf, nameOf } from "../../files/paths";
import type { NamedFile } from "../references/named";
import type { Logs } from "./logs";
import type { LinkedFile } from "./result";
import { inThisCheckout, type Session } from "./sessions";

/** `sessions` are one agent's. A subagent's read counts for its session. */
export function linkedFilesOf(
  sessions: readonly Session[],
  named: readonly NamedFile[],
  logs: Logs,
  workspace: Workspace,
): LinkedFile[] {
  const agent = sessions[0]?.format.agent;
  if (agent === undefined || named.length === 0) return [];
  const names = new Set(named.map(({ path }) => nameOf(path)));
  const readers = new Map<string, Set<Session>>();
  for (const session of sessions) {
    for (const { kind, name } of session.uses) {
      if (kind !== "file" || !names.has(nameOf(name.replaceAll("\\", "/")))) continue;
      const path = inThisCheckout(name, session, workspace);
      readers.set(path, (readers.get(path) ?? new Set<Session>()).add(session));
    }
  }
  return named.map(({ path, namedIn }) => {
    const file = childOf(workspace.root, path);
    const [read = new Set(), created = 0] = [readers.get(file), logs.timesOf(file)?.created];
    // A checkout writes a file anew, so one that was read before its date is older than that.
    const earlier = sessions.filter(({ updated }) => updated < created);
    const sessionsBefore = earlier.some((session) => read.has(session)) ? 0 : earlier.length;
    return { agent, path, namedIn, readIn: read.size, sessions: sessions.length, sessionsBefore };
  });
}
