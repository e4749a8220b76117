import { expect, test } from "vitest";
import { filler } from "../support/filler";
import { windowOn } from "./support/session";

const SKILL = "---\nname: ship\ndescription: Ships a release\n---\nTag it.\n";
const twice = filler(480, 1);

const window = windowOn({
  "CLAUDE.md": `# Project\n\nKeep the style (@docs/style.md).\n\nSee [the plan](docs/plan.md).\n\n${twice}\n# Again\n\n${twice}`,
  "docs/style.md": filler(320, 2),
  "src/a.ts": "",
  ".claude/rules/sql.md": `---\nglobs: "src/**"\n---\n${filler(800, 3)}`,
  ".claude/rules/web.md": '---\npaths: ["./src/**"]\n---\nBe brief.\n',
  ".claude/skills/ship.md": SKILL,
  ".claude/skills/test/SKILL.md": `\n${SKILL.replace("ship", "test")}`,
  ".token-budget.json": { model: "gpt-4o", activeAgents: ["claude"] },
});

test("a finding's quick fix repairs it, or silences it", async () => {
  const { ui, folder } = window;
  const problemsIn = async () => (await ui.problems()).filter((row) => row.includes("Token Budget")).length;
  const fixes = [
    [".claude/rules/sql.md", 2, /^Load .* only for src\/\*\* \(saves \d+ tokens/, "first"],
    [".claude/rules/web.md", 2, /^Change the glob to src\/\*\*/, "first"],
    [".claude/skills/test/SKILL.md", 1, /^Move the frontmatter to line 1/, "first"],
    [".claude/skills/ship.md", 1, /^Move .* to \.claude\/skills\/ship\/SKILL\.md/, "first"],
    ["CLAUDE.md", 3, /^Import docs\/style\.md \(adds \d+ tokens/, "first"],
    ["CLAUDE.md", 5, /^Ignore stale-reference for docs\/plan\.md/],
    ["CLAUDE.md", 16, /^Ignore this duplicate, with a comment/],
  ];
  await ui.openProblems();
  await expect.poll(problemsIn).toBe(fixes.length);
  for (const [done, [file, line, title, isFirst]] of fixes.entries()) {
    await ui.openFile(file);
    const titles = await ui.quickFixes(line);
    expect(isFirst ? titles.slice(0, 1) : titles).toContainEqual(expect.stringMatching(title));
    await ui.screenshot(`finding-${done}`);
    await ui.applyFix(titles.find((offered) => title.test(offered)));
    await expect.poll(problemsIn).toBe(fixes.length - done - 1);
  }
  expect(folder.read(".claude/skills/ship/SKILL.md")).toBe(SKILL);
  expect(JSON.parse(folder.read(".token-budget.json")).ignore).toEqual([
    { code: "stale-reference", path: "CLAUDE.md", name: "docs/plan.md" },
  ]);
});
