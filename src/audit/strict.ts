// What `--strict` does not let pass: places where the agent may load something that we could not see.
import type { Observation } from "./findings";
import type { Row } from "./rows";

/** Each gap becomes an `unreadable` error, which no config can lower. */
export function strictly(noted: readonly Observation[], sharedRows: readonly Row[]): Observation[] {
  const servers = sharedRows
    .filter(({ entry, tokens }) => entry.kind === "mcp" && tokens === null)
    .map(({ path, entry: { name, reason } }): Observation => {
      return {
        code: "unreadable",
        path,
        line: 1,
        name,
        message: `${JSON.stringify(name)} is ${reason}.`,
        failsStrict: true,
      };
    });
  return [...noted, ...servers].map((note) =>
    note.failsStrict ? { ...note, code: "unreadable", severity: "error" } : note,
  );
}
