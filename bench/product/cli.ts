// The built CLI beside an empty Node process, taking turns.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PROJECT, run } from "../../scripts/support/programs";
import { atLeast, atMost, figure, type Options, type Row } from "../suite";
import { median, realWorkspaces, scratchFolder } from "./workspaces";

export const CLI = join(PROJECT, "dist/cli.cjs");
const WITHOUT_BYTECODE = join(PROJECT, "dist/cli-main.cjs");

export default function* cli({ data, rounds }: Options): Iterable<Row> {
  run("npm", "run", "--silent", "build", "--", "--quick");
  const scratch = scratchFolder();
  for (const [name, cwd] of realWorkspaces(scratch, data)) {
    const turns = Array.from({ length: 7 * rounds }, () => [
      timeNode(["-e", "0"], cwd, scratch),
      timeNode([CLI], cwd, scratch),
      timeNode([WITHOUT_BYTECODE], cwd, scratch),
    ]);
    const [bare, audit, compiled] = [0, 1, 2].map((side) => median(turns.map((turn) => turn[side]!)));
    const result = `${figure(audit! / bare!)}× (${figure(audit!)} ms against ${figure(bare!)})`;
    yield { measure: `Audit of ${name}, against \`node -e 0\``, result, target: atMost(audit! / bare!, 6) };
    // The launcher and its build step are worth their code only while they save this much.
    const saved = 100 * (1 - audit! / compiled!);
    yield { measure: "… saved by the stored bytecode", result: `${figure(saved)}%`, target: atLeast(saved, 10, "%") };
  }
}

/** In milliseconds. Variables such as NODE_EXTRA_CA_CERTS would slow both sides down and flatter the ratio. */
export function timeNode(args: readonly string[], cwd: string, home: string, input?: string): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, env: { HOME: home }, input });
  if (status !== 0 && status !== 1) throw new Error(String(stderr));
  return performance.now() - start;
}
