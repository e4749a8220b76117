import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { agentConfig, configSchema } from "../../src/config/schema";
import { DEFAULT_SEVERITIES } from "../../src/config/finding-codes";
import { reportsOf } from "../support/workspace";

const page = readFileSync("docs/configuration.md", "utf8");

test("the manual has every key, and every finding with its default severity", () => {
  for (const key of Object.keys({ ...configSchema.entries, ...agentConfig.entries }))
    expect(page).toContain(`\`${key}\``);
  const findings = readFileSync("docs/findings.md", "utf8");
  for (const [code, severity] of Object.entries(DEFAULT_SEVERITIES))
    expect(findings).toContain(`| \`${code}\` | ${severity} |`);
});

test("the manual's example is a config that works", async () => {
  const reports = await reportsOf({ ".token-budget.json": /```jsonc\n(.*?)```/s.exec(page)[1] });
  expect(reports.map(({ agent }) => agent)).toEqual(["claude", "codex", "custom"]);
});
