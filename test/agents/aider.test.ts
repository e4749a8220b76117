import { expect, test } from "vitest";
import { auditOf, findings, shownFor, tiers } from "../support/workspace";

const aider = { agent: "aider" };

test.each(["read: CONVENTIONS.md", "read: [CONVENTIONS.md, ./CONVENTIONS.md]"])(
  "%s sends the file in a fence",
  async (config) => {
    const files = { ".aider.conf.yml": config, "CONVENTIONS.md": "Use tabs.\n" };
    expect(await shownFor(files)).toContain("\nCONVENTIONS.md\n```\nUse tabs.\n```\n");
    expect((await auditOf(files)).entries).toMatchObject([{ reason: "named by .aider.conf.yml:1" }]);
  },
);

test("a folder means its files; a missing file and an unnamed CONVENTIONS.md are flagged", async () => {
  const report = await auditOf({
    ".aider.conf.yml": "# gone.ts\nread:\n  - docs\n  - gone.ts\n  - ~/mine.md\n",
    "docs/deep/a.txt": "A.",
    "CONVENTIONS.md": "Use tabs.",
  });
  expect(tiers(report)).toEqual(["always docs/deep/a.txt"]);
  expect(findings(report)).toEqual(["not-loaded .aider.conf.yml:4", "not-loaded CONVENTIONS.md:1"]);
});

test("the nearest config with the key wins, and paths are relative to the start folder", async () => {
  const files = {
    "~/.aider.conf.yml": "read: ~/mine.md",
    "~/mine.md": "Mine.",
    "api/.aider.conf.yml": "dark-mode: true",
    "api/style.md": "API.",
    "style.md": "Root.",
  };
  const options = { ...aider, cwd: "api", user: true };
  expect(tiers(await auditOf(files, options))).toEqual(["always ~/mine.md"]);
  expect(tiers(await auditOf({ ...files, ".aider.conf.yml": "read: style.md" }, options))).toEqual([
    "always api/style.md",
  ]);
});

test("the config's model is used, unless it is an alias", async () => {
  expect((await auditOf({ ".aider.conf.yml": "model: openai/gpt-4.1" })).model).toBe("gpt-4.1");
  expect((await auditOf({ ".aider.conf.yml": "model: sonnet" })).findings).toEqual([]);
});
