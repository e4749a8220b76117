import { expect, test } from "vitest";
import { analysisOf, filler, HOME, ROOT } from "../support/workspace";

const FILES = {
  "CLAUDE.md": `# App\n\n@README.md\n@~/mine.md\n@ignored.md\n\n## Build\n\n${filler(800, 1)}\n${filler(800, 2)}\n## Style\n\nUse tabs.\n`,
  "README.md": `# Shop\n\n${filler(800, 3)}`,
  "AGENTS.md": "Be brief.\n",
  "docs/releasing.md": "Tag it.\n",
  "web/app.tsx": "",
  ".gitignore": "ignored.md\nPERSONAL-notes/\n",
  "ignored.md": "PERSONAL",
  "PERSONAL-notes/a.md": "PERSONAL",
  "CLAUDE.local.md": "PERSONAL",
  "~/mine.md": "PERSONAL",
  "~/.claude/CLAUDE.md": "PERSONAL",
  "~/.claude/skills/a/SKILL.md": `---\ndescription: PERSONAL ${filler(79)}${"x ".repeat(200)}\n---\n`,
};

test("has the target, each section's weight, what each agent can scope, and the project's folders and pages", () => {
  const analysis = analysisOf(FILES);
  const prompt = analysis.fixPrompt({ to: 300 });
  const [{ report }] = analysis.measure().measurements;
  const build = analysis.outlines(`${ROOT}/CLAUDE.md`)[0].headings.find(({ title }) => title === "Build");
  expect(prompt).toContain(`Claude Code is sent ${report.total.toLocaleString("en")} tokens, and the target is 300.`);
  expect(prompt).toContain(`⟦CLAUDE.md#build · ${build.tokens} tokens⟧\n## Build\n`);
  expect(prompt).toMatch(/⟦FILE README\.md · \d+ tokens · .* · unload it whole, or leave it⟧/);
  expect(prompt).toMatch(/Claude Code scopes by path, in \.claude\/rules\.[^]*Codex cannot scope by path/);
  expect(prompt).toMatch(/\ndocs\/ {2}web\/\n[^]*\ndocs\/releasing\.md\n/);
});

test("warns off the steps that would be refused because git ignores their folder", () => {
  const promptWith = (ignored) => analysisOf({ ...FILES, ".gitignore": ignored }).fixPrompt({ to: 300 });
  expect(promptWith(".claude/\n")).toMatch(/Claude Code .*use no "scope" step.*use no "skill" step/);
  expect(promptWith(".claude/*\n!.claude/rules/\n")).toMatch(/in \.claude\/rules\. It .*use no "skill" step/);
});

test("gives only ids that a plan can use", () => {
  const analysis = analysisOf(FILES);
  const ids = [...analysis.fixPrompt({ to: 300 }).matchAll(/⟦(?:CLAUDE\.md)?(#build|#style|:[\d-]+) /g)].map(
    ([, id]) => id,
  );
  expect(ids).toEqual(["#build", ":9-18", ":20-29", "#style", ":1"]);
  for (const id of ids.slice(0, -1)) {
    const plan = { schemaVersion: 1, steps: [{ do: "move", text: [`CLAUDE.md${id}`], to: "a.md" }] };
    expect(analysis.planFixes({ plan }).steps).toHaveLength(1);
  }
});

test.each([false, true])("holds nothing personal, with user: %s", (user) => {
  expect(analysisOf(FILES, { user }).fixPrompt({ by: "50%" })).not.toMatch(
    new RegExp(`PERSONAL|${HOME}|${ROOT}|CLAUDE\\.local`),
  );
});
