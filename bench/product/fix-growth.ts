// How the time and the memory of `fix --unsafe --by 50%` grow with ten times the input.
import { spawnSync } from "node:child_process";
import { run } from "../../scripts/support/programs";
import { Folder } from "../../test/editor/support/folder";
import { filler } from "../../test/support/workspace";
import { atMost, figure, type Options, type Row } from "../suite";
import { CLI } from "./cli";
import { median, scratchFolder } from "./workspaces";

const PRINT_PEAK = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

const times = <Item>(count: number, item: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => item(at));
const section = (at: number): string => `## Part ${at}\n\nSee [the first](#part-0).\n\n${filler(640, at)}\n`;

const INPUTS: Record<string, (scale: number) => Record<string, string>> = {
  "30 and 300 rule files": (scale) =>
    Object.fromEntries(
      times(30 * scale, (at) => [`.claude/rules/${at}.md`, times(3, (part) => section(3 * at + part)).join("")]),
    ),
  "30 and 300 imports": (scale) => ({
    "CLAUDE.md": times(30 * scale, (at) => `@docs/${at}.md\n`).join(""),
    ...Object.fromEntries(times(30 * scale, (at) => [`docs/${at}.md`, filler(2000, at)])),
  }),
  "a file of 70 and 700 KB, in sections": (scale) => ({ "CLAUDE.md": times(100 * scale, section).join("") }),
  "a file of 70 and 700 KB, in one list": (scale) => ({
    "CLAUDE.md": filler(70_000 * scale).replace(/^(?=.)/gm, "- "),
  }),
};

export default function* fixGrowth({ rounds }: Options): Iterable<Row> {
  run("npm", "run", "--silent", "build", "--", "--quick");
  const home = scratchFolder();
  const measure = (files: Record<string, string>): { ms: number; megabytes: number } => {
    const { path: cwd } = new Folder(home, { ...files, ".git/HEAD": "" });
    const turns = times(rounds, () => {
      const start = performance.now();
      const args = ["--import", PRINT_PEAK, CLI, "fix", "--unsafe", "--by", "50%"];
      const { status, stderr } = spawnSync(process.execPath, args, { cwd, env: { HOME: home }, maxBuffer: Infinity });
      if (status !== 0) throw new Error(`The target was not reached. ${String(stderr)}`);
      return { ms: performance.now() - start, megabytes: Number(/\d+\s*$/.exec(String(stderr))) / 1024 };
    });
    return { ms: median(turns.map(({ ms }) => ms)), megabytes: Math.max(...turns.map(({ megabytes }) => megabytes)) };
  };
  for (const [name, filesOf] of Object.entries(INPUTS)) {
    const [small, large] = [measure(filesOf(1)), measure(filesOf(10))];
    const ratio = large.ms / small.ms;
    const result = `${figure(ratio)}× (${figure(large.ms)} ms against ${figure(small.ms)})`;
    yield { measure: `Halving ${name}`, result, target: atMost(ratio, 12) };
    const peak = large.megabytes;
    yield { measure: "… peak memory of the larger", result: `${figure(peak)} MB`, target: atMost(peak, 500, " MB") };
  }
}
