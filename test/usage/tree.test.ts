import { expect, test } from "vitest";
import { agentNodes } from "../../src/vscode/host/text/tree";
import { skillIn } from "../support/skills";
import { filler } from "../support/workspace";
import { LoggedProject } from "./support";

const linesOf = (nodes, depth = 0) =>
  nodes.flatMap(({ label, weight, description, children, switchable }) => [
    `${"  ".repeat(depth)}${label} | ${[weight, description].filter(Boolean).join(" · ")}${switchable ? " [off]" : ""}`,
    ...linesOf(children?.() ?? [], depth + 1),
  ]);

async function treeOf(project) {
  const annotations = { usage: await project.usage(), switchKinds: ["skill", "mcp"] };
  const { reports } = await project.json("audit --user --agent claude");
  return linesOf(agentNodes(reports, undefined, () => annotations));
}

test("the Unused list has the tree's own figures, and what no file sets has no switch", async () => {
  const project = new LoggedProject({
    ...skillIn(".claude/skills", "audit", filler(600).replace(/\s+/g, " ")),
    ".claude/commands/ship.md": "Ship it.",
    ".mcp.json": { mcpServers: { "my.docs": { command: "serve" } } },
  });
  project.saveMany(10, (log) => log.skills("audit", "ship").servers("my_docs", "claude_ai_Mail").reply(5000));
  const tree = await treeOf(project);
  const [, tokens] = /audit \| (~\d+) · 0 of 10 sessions/.exec(tree.join("\n"));
  const unused = tree.findIndex((line) => line.startsWith("  Unused"));
  expect(tree.slice(unused + 1, unused + 6)).toEqual([
    expect.stringMatching(new RegExp(`^ {4}audit \\| ${tokens} · 0 of 10 sessions · .* \\[off\\]$`)),
    expect.stringMatching(/^ {4}(ship|my\.docs) \| .* \[off\]$/),
    expect.stringMatching(/^ {4}(ship|my\.docs) \| .* \[off\]$/),
    "    Set by no file | 1 item",
    expect.stringMatching(/^ {6}claude_ai_Mail \| [^[]*$/),
  ]);
});

test("hooks of one event say that they share their observed size", async () => {
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "cat notes" }] }] };
  const project = new LoggedProject({ ".claude/settings.json": { hooks }, "~/.claude/settings.json": { hooks } });
  project.save(project.claude().hook("One.").hook("Two.").reply(5000));
  const shared = expect.stringMatching(/\| ~\d+ observed on [\d-]+, for all SessionStart hooks together/);
  expect((await treeOf(project)).filter((line) => line.includes("SessionStart |"))).toEqual([shared, shared]);
});
