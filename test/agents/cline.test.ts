import { expect, test } from "vitest";
import { skillFile, withFrontmatter } from "../support/described";
import { auditOf, findings, shownFor, tiers } from "../support/workspace";

const cline = { agent: "cline" };

test("rules are sorted by name, each under a heading and without its frontmatter", async () => {
  const files = {
    "AGENTS.md": "Root.",
    ".clinerules/b.txt": "Second.",
    ".clinerules/data.json": "{}",
    ".clinerules/off.md": withFrontmatter("enabled: false"),
    ".cline/rules/z.md": withFrontmatter("name: Alpha", "First."),
  };
  expect(await shownFor(files, cline)).toBe(
    "# Rules\n## Alpha\nFirst.\n\n## b\nSecond.\n\n## Workspace AGENTS.md\nRoot.\n\n",
  );
});

test(".clinerules may be one file, and other agents' legacy files and your own rules are added", async () => {
  const files = {
    ".clinerules": "Ours.",
    ".cursorrules": "Cursor's.",
    "~/.agents/AGENTS.md": "Mine.",
    "~/Documents/Cline/Rules/tone.md": "Brief.",
  };
  expect(tiers(await auditOf(files, { ...cline, user: true }))).toEqual([
    "always .clinerules",
    "always .cursorrules",
    "always ~/.agents/AGENTS.md",
    "always ~/Documents/Cline/Rules/tone.md",
  ]);
});

test("a rule with paths is counted as possibly always, and invalid YAML is flagged", async () => {
  const report = await auditOf({ ".clinerules/a.md": withFrontmatter("name: a\npaths: **/*.ts") }, cline);
  expect(report.entries).toMatchObject([{ tier: "always", reason: expect.stringContaining("possibly always") }]);
  expect(findings(report)).toEqual(["not-loaded .clinerules/a.md:3"]);
});

test("skills are listed, workflows are manual, and another subfolder is flagged once", async () => {
  const report = await auditOf({
    ".clinerules/skills/pdf/SKILL.md": skillFile("pdf", "x".repeat(1100)),
    ".clinerules/workflows/ship.md": "Ship it.",
    ".clinerules/web/a.md": "A.",
    ".clinerules/web/b.md": "B.",
  });
  expect(tiers(report)).toEqual(["listed .clinerules/skills/pdf/SKILL.md", "manual .clinerules/workflows/ship.md"]);
  expect(findings(report)).toEqual([
    "truncated .clinerules/skills/pdf/SKILL.md:3",
    "not-loaded .clinerules/web/a.md:1",
  ]);
});
