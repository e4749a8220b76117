import { expect, test } from "vitest";
import { agentNodes } from "../../src/vscode/host/text/tree";
import { remarksOnTurningOff } from "../../src/vscode/host/text/tree-usage";
import { skillIn } from "../support/skills";
import { filler } from "../support/workspace";
import { installed } from "../weight/support";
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

test("the tree says why a plugin is kept, how large a server was, and whether linked files are read", async () => {
  const project = new LoggedProject({
    "CLAUDE.md": "See [releasing](docs/releasing.md) and [style](style.md).",
    "docs/releasing.md": "Text.",
    "style.md": "Text.",
    ".mcp.json": { mcpServers: { docs: { command: "serve" } } },
  });
  project.write({
    ...installed({ guard: 1 }, 80, project.home),
    "~/.claude/plugins/cache/guard/.lsp.json": { go: {} },
  });
  const read = { tool: "Read", input: { file_path: "docs/releasing.md" } };
  project.saveMany(3, (log, at) => log.servers("docs").reply(5000, at > 0 ? read : {}));
  const tree = await treeOf(project);
  expect(tree).toContainEqual(expect.stringMatching(/guard@shop \| ~\d+ · keep: it has a language server/));
  expect(tree).toContainEqual(expect.stringMatching(/docs \| ~\d+ observed · 0 of 3 sessions/));
  expect(tree.join("\n")).toContain(
    [
      "  Linked files | 2 files · 1 never read",
      "    style.md | read in 0 of 3 sessions",
      "    releasing.md | read in 2 of 3 sessions · docs",
      "  Unused | needs 10 sessions · 3 so far",
    ].join("\n"),
  );
});

test("Turn Off gives a server's observed size, and the reason to keep it", async () => {
  const hooks = { Stop: [{ hooks: [{ type: "mcp_tool", server: "docs", tool: "check" }] }] };
  const project = new LoggedProject({
    ".mcp.json": { mcpServers: { docs: { command: "serve" } } },
    ".claude/settings.json": { hooks },
  });
  const usage = await project.save(project.claude().servers("docs").reply(5000)).usage();
  const [report] = (await project.json("audit --user --agent claude")).reports;
  const offer = { gain: "the saving is not measured", saving: 0 };
  expect(remarksOnTurningOff(report, { kind: "mcp", name: "docs" }, offer, usage)).toEqual({
    gain: `saves ~${usage.items[0].tokens} tokens, as observed in the logs`,
    caution: "Take care: a hook calls one of its tools",
  });
});
