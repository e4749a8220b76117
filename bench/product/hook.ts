// The hook, which a client runs after every edit, beside an empty Node process, taking turns.
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../scripts/support/programs";
import { atMost, figure, type Options, type Row } from "../suite";
import { CLI, timeNode } from "./cli";
import { median, realWorkspaces, scratchFolder } from "./workspaces";

export default function* hook({ data, rounds }: Options): Iterable<Row> {
  run("npm", "run", "--silent", "build", "--", "--quick");
  const scratch = scratchFolder();
  for (const [name, cwd] of realWorkspaces(scratch, data)) {
    const added = "Name each migration after its table.\n";
    writeFileSync(join(cwd, "edited.ts"), added);
    appendFileSync(join(cwd, "CLAUDE.md"), added);
    const afterEditOf = (file_path: string): number => {
      const event = { cwd, tool_name: "Edit", tool_input: { file_path, old_string: "", new_string: added } };
      return timeNode([CLI, "hook", "--agent", "claude"], cwd, scratch, JSON.stringify(event));
    };
    const turns = Array.from({ length: 7 * rounds }, () => [
      timeNode(["-e", "0"], cwd, scratch),
      afterEditOf("edited.ts"),
      afterEditOf("CLAUDE.md"),
    ]);
    const [bare, code, context] = [0, 1, 2].map((side) => median(turns.map((turn) => turn[side]!)));
    const against = (time: number): string => `${figure(time / bare!)}× (${figure(time)} ms against ${figure(bare!)})`;
    const measure = `Hook after an edit of code in ${name}, against \`node -e 0\``;
    yield { measure, result: against(code!), target: atMost(code! / bare!, 1.5) };
    yield { measure: "… after an edit of CLAUDE.md", result: against(context!) };
  }
}
