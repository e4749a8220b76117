// Plans that halve a workspace's largest total, beside an audit of it, through the CLI and the library.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PROJECT, run } from "../../scripts/support/programs";
import type { AuditResult, FixPlan } from "../../src/index";
import { atMost, figure, type Options, type Row } from "../suite";
import { CLI, timeNode } from "./cli";
import { median, realWorkspaces, scratchFolder } from "./workspaces";

/** Prints how long one call takes in a new process, without the start of Node. */
const TIMED_CALL = `
const [library, name, options] = process.argv.slice(1);
const call = require(library)[name];
const start = performance.now();
call(JSON.parse(options)).then(() => console.log(performance.now() - start));`;

export default function* fix({ data, rounds }: Options): Iterable<Row> {
  run("npm", "run", "--silent", "build", "--", "--quick");
  const home = scratchFolder();
  for (const [name, cwd] of realWorkspaces(home, data)) {
    const printed = (...args: string[]): unknown =>
      JSON.parse(spawnSync(process.execPath, args, { cwd, env: { HOME: home }, encoding: "utf8" }).stdout);
    const { reports } = printed(CLI, "--format", "json") as AuditResult;
    const to = Math.floor(Math.max(...reports.map(({ total }) => total)) / 2);
    const { steps, totals } = printed(CLI, "fix", "--unsafe", "--to", String(to), "--format", "json") as FixPlan;
    const [before, after] = [totals.map((total) => total.before), totals.map((total) => total.after)];
    const result = `${figure(Math.max(...before))} to ${figure(Math.max(...after))} tokens in ${steps.length} steps`;
    yield { measure: `Halving ${name}`, result };

    const timedCall = (call: string, options: object): number =>
      printed("-e", TIMED_CALL, join(PROJECT, "dist/index.cjs"), call, JSON.stringify(options)) as number;
    const pairs = {
      CLI: () => [timeNode([CLI], cwd, home), timeNode([CLI, "fix", "--unsafe", "--to", String(to)], cwd, home)],
      library: () => [timedCall("audit", {}), timedCall("planFixes", { to, unsafe: true })],
    };
    for (const [entry, pair] of Object.entries(pairs)) {
      const turns = Array.from({ length: 2 * rounds - 1 }, pair);
      const [audit = 0, plan = 0] = [0, 1].map((side) => median(turns.map((turn) => turn[side]!)));
      const times = `${figure(plan / audit)}× (${figure(plan)} ms against ${figure(audit)})`;
      yield { measure: `That plan against an audit, in the ${entry}`, result: times, target: atMost(plan / audit, 5) };
    }
  }
}
