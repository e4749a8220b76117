// How the search for duplicates grows with the text, and what an outline adds to a keystroke. All in CPU time.
import { withDuplicates } from "../src/core/trim/duplicates";
import { outlineOf } from "../src/core/trim/outline";
import { filler, fullAuditOf, ROOT } from "../test/support/workspace";
import { atMost, figure, type Options, type Row } from "./suite";

const MEGABYTE = 1_000_000;

const TEXTS: Record<string, (bytes: number) => string> = {
  "prose with no repeat": (bytes) => filler(bytes),
  "a near copy of itself": (bytes) => filler(bytes / 2) + filler(bytes / 2).replaceAll(" small ", " tiny "),
  "one line, repeated": (bytes) => "Always run the tests before you commit.\n".repeat(bytes / 40),
};

export default async function* trim({ rounds }: Options): AsyncIterable<Row> {
  for (const [name, textOf] of Object.entries(TEXTS)) {
    const search = (bytes: number): Promise<number> =>
      fastest(rounds, async () => {
        const audit = await fullAuditOf({ "a.md": textOf(bytes) }, { paths: ["a.md"], duplicates: false });
        return () => withDuplicates(audit);
      });
    const [large, small] = [await search(8 * MEGABYTE), await search(MEGABYTE)];
    yield {
      measure: `Duplicates in 1 MB and 8 MB of ${name}`,
      result: `${figure(small)} and ${figure(large)} ms`,
      target: atMost(large / small, 16),
    };
  }

  const guide = Array.from({ length: 60 }, (_, at) => `## Part ${at}\n\n${filler(480, at)}`).join("\n");
  let typed = "";
  const outline = await fastest(20 * rounds, async () => {
    const audit = await fullAuditOf({ "AGENTS.md": guide + (typed += "x") }, { duplicates: false });
    return () => outlineOf(audit, `${ROOT}/AGENTS.md`);
  });
  yield { measure: "Outline of a 30 KB file with 60 headings, after a keystroke", result: `${figure(outline)} ms` };
}

async function fastest(rounds: number, prepare: () => Promise<() => unknown>): Promise<number> {
  let least = Infinity;
  for (let round = 0; round < rounds; round++) {
    const work = await prepare();
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    least = Math.min(least, (user + system) / 1000);
  }
  return least;
}
