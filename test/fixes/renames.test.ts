import { expect, test } from "vitest";
import { Analysis } from "../../src/analysis";
import { thisMachine } from "../../src/node/machine";
import { Project } from "../cli/support";
import { editedText } from "./editing";

test.each([
  ["[docs/a.md](./docs/a.md#top)", "[guides/a b.md](./guides/a%20b.md#top)"],
  ["[`a.md`](docs/a.md)", "[`a b.md`](guides/a%20b.md)"],
  ["[the guide](docs/a.md)", "[the guide](guides/a%20b.md)"],
])("following a rename turns %s into %s", (link, followed) => {
  const project = new Project({ "CLAUDE.md": `Read ${link}.\n`, "docs/a.md": "# Top\n", "guides/c.md": "C" }).commit();
  project.git("mv", "docs/a.md", "guides/a b.md");
  const analysis = new Analysis(thisMachine(project.commit().env), { cwd: project.root });
  const [fix] = analysis.fixes(project.path("CLAUDE.md"), { lines: [1] });
  const { edit } = analysis.resolveFix(project.path("CLAUDE.md"), fix);
  expect(editedText(`Read ${link}.\n`, edit.changed[0].edits)).toBe(`Read ${followed}.\n`);
});
