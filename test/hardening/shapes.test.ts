import { expect, test } from "vitest";
import { auditOf, findings, reportsOf } from "../support/workspace";
import { CONTEXT_FILES, SETUP, SHAPES } from "./shapes";

const config = { ".token-budget.json": { paths: ["prompts"], activeAgents: Object.keys(CONTEXT_FILES) } };

test.each(Object.entries(SHAPES))("every agent measures a file of %s, or names a limit", async (_, shape) => {
  const bytes = new TextEncoder().encode(shape(32 * 1024));
  const files = Object.fromEntries(Object.values(CONTEXT_FILES).flatMap((paths) => paths.map((path) => [path, bytes])));
  const reports = await reportsOf({ ...SETUP, ...config, ...files });
  const holes = reports.flatMap((report) => report.findings.filter(({ code }) => code === "unreadable"));
  expect(reports).toHaveLength(Object.keys(CONTEXT_FILES).length);
  expect(holes.filter(({ message }) => !message.includes("past the limit"))).toEqual([]);
});

test("an import past the Markdown that is read leaves the total incomplete, and plain text there does not", async () => {
  const reportFor = (end: string) =>
    auditOf({ "CLAUDE.md": `@a.md${"\r\n".repeat(100_000)}${end}`, "a.md": "A." }, { budget: 1e6 });
  expect(findings(await reportFor("@b.md"))).toContain("unreadable CLAUDE.md:100001");
  expect(await reportFor("The end.")).toMatchObject({ complete: true, entries: { length: 2 } });
});
