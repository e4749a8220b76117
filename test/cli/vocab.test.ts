import { createHash } from "node:crypto";
import { expect, test, vi } from "vitest";
import { CTOK_FILES } from "../../src/node/vocabulary-origin";
import { ctokFile } from "../tokens/claude/made-up-vocabulary";
import { Project } from "./support";

const MADE_UP = ctokFile({ pieces: ["⟨bow⟩hello⟨eow⟩"] });

test("vocab install reports progress on stderr, and the counter is used once the config says so", async () => {
  const project = new Project({ "CLAUDE.md": "hello" });
  vi.stubEnv("TOKEN_BUDGET_CACHE", project.path("~/cache"));
  for (const file of CTOK_FILES) {
    const sha256 = createHash("sha256").update(MADE_UP).digest("hex");
    Object.assign(file, { bytes: Buffer.byteLength(MADE_UP), sha256 });
    project.write({ [`~/ctok/${file.name}`]: MADE_UP });
  }
  const kindOfCounter = async () => (await project.json("--agent claude")).reports[0].counter.kind;

  const { code, stdout, stderr } = await project.run("vocab install claude --from ~/ctok");
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^Installed .*\n$/)]);
  expect(stderr).toMatch(/50% .*100% .*"claudeCounter": "vocabulary"/s);
  expect(await kindOfCounter()).toBe("estimate");
  project.write({ ".token-budget.json": { claudeCounter: "vocabulary" } });
  expect(await kindOfCounter()).toBe("reconstructed");
});
