import { expect, test } from "vitest";
import { auditOf, filler, findings } from "../support/workspace";

test("Codex's byte cap is shared, so the deepest file loses its end", async () => {
  const files = { "AGENTS.md": filler(30_000), "api/AGENTS.md": filler(5_000) };
  const report = await auditOf(files, { agent: "codex", cwd: "api" });
  expect(findings(report)).toEqual(["truncated api/AGENTS.md:35"]);
});
