import { expect, test } from "vitest";
import { filler } from "../support/filler";
import { reportsFromCli, windowOn } from "./support/session";

const RULES = `# Rules\n\n${filler(480)}\n## History\n\n${filler(640)}The very last line.\n`;

const window = windowOn({
  "CLAUDE.md": RULES,
  ".claude/agents/reviewer.md": `---\nname: reviewer\ndescription: Reviews a change.\n---\n${filler(1600)}`,
  ".token-budget.json": { model: "gpt-4o", budget: 190, subagentBudget: 500 },
});

async function textOn(side: "original" | "modified"): Promise<string> {
  const lines = window.ui.page.locator(`.monaco-diff-editor .editor.${side} .lines-content > .view-lines`);
  return (await lines.innerText()).replace(/\s+/g, " ");
}

async function openPreview(): Promise<void> {
  await window.ui.run("Token Budget: Simulate Truncation to the Budget");
  await expect.poll(() => window.ui.activeTab()).toContain("truncated to the budget");
  await expect.poll(() => textOn("modified")).toMatch(/## History.*<\/system-reminder>/);
}

test("a subagent's row has its starting cost against its budget, and a problem when it is over", async () => {
  const { ui, folder } = window;
  const { start } = reportsFromCli(folder.path)[0].entries.find(({ kind }) => kind === "subagent");
  await ui.openTree();
  await expect
    .poll(() => ui.tree())
    .toContainEqual(expect.stringMatching(`reviewer \\| .*starts at ${start.tokens} / 500`));
  await ui.openProblems();
  await expect
    .poll(() => ui.problems())
    .toContainEqual(expect.stringMatching(/^warning reviewer\.md:1 .*subagent-over-budget/));
  await ui.screenshot("subagent");
});

test("Simulate Truncation to the Budget is a read-only diff that changes no file and follows the budget", async () => {
  const { ui, folder } = window;
  await openPreview();
  await expect.poll(() => textOn("original")).toContain("The very last line.");
  expect(await textOn("modified")).not.toContain("The very last line.");
  await expect.poll(() => ui.notifications()).toContainEqual(expect.stringMatching(/trimmed from \d+ to \d+ tokens/));
  await ui.screenshot("fit-preview");

  await ui.run("View: Focus Active Editor Group");
  await ui.page.keyboard.type("x");
  await expect.poll(() => ui.page.locator(".monaco-diff-editor").innerText()).toMatch(/read-only/);
  expect(folder.read("CLAUDE.md")).toBe(RULES);

  folder.write({ ".token-budget.json": { model: "gpt-4o", budget: 5000 } });
  await expect.poll(() => textOn("modified")).toContain("The very last line.");
});

test("when what must stay whole does not fit, the command says so with the numbers", async () => {
  const { ui, folder } = window;
  await openPreview();
  const paths = [{ path: "CLAUDE.md", priority: "directive" }];
  folder.write({ ".token-budget.json": { model: "gpt-4o", budget: 100, agents: { claude: { paths } } } });
  await expect.poll(() => ui.meter()).toContain("/ 100");
  await ui.run("View: Focus Active Editor Group");
  const fromTop = async (): Promise<string> => {
    await ui.page.keyboard.press("Control+Home");
    return textOn("modified");
  };
  await expect.poll(fromTop).toContain("stay whole");
  await ui.run("View: Close All Editors");
  await ui.run("Token Budget: Simulate Truncation to the Budget");
  await expect
    .poll(() => ui.notifications())
    .toContainEqual(expect.stringMatching(/CLAUDE\.md.* need \d+ tokens, but the limit is 100/));
});
