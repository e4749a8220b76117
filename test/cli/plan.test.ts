import { expect, test } from "vitest";
import { Project, tokens } from "./support";

const plain = { contextWindow: 100_000, maxOutput: 10_000, tokenizer: "chars_div_4" };
const projectOf = (files = {}): Project =>
  new Project({
    ".token-budget.json": { model: "plain", models: { plain }, paths: ["a.md"] },
    "a.md": tokens(30_000),
    ...files,
  });
const said = (role: string): object => ({ role, content: tokens(100) });

test("the plan shares out the window, and being over budget is no failure", async () => {
  const { code, stdout } = await projectOf().run("plan --history 40k --turn-tokens 2000 --mem-share 0.5");
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /~30,000 +30% +Always-loaded context\n +10,000 +10% +Reserved for the reply\n +~30,000 +30% +Memory/,
  );
  expect(stdout).toContain("Retrieve 82 chunks of 256 tokens.");
  expect(stdout).toContain("truncate-oldest (history exceeds its share by ~10,000 tokens)");
  expect(stdout).toMatch(/In use: ~70,000, .*\n.*Room for .* turns? of 2,000\./);
});

test("a context that overflows the window says by how much", async () => {
  const { stdout } = await projectOf({ "a.md": tokens(95_000) }).run("plan");
  expect(stdout).toContain("exceed the window by ~5,000 tokens");
  expect(stdout).toContain("compaction is due");
});

test("subagents are listed by mode, with their names as text", async () => {
  const subagent = `---\nname: "a\\e[2J"\ndescription: Helps.\n---\n${tokens(1000)}`;
  const project = projectOf({ ".claude/agents/a.md": subagent });
  const { stdout } = await project.run("plan --agent claude --history 80k");
  expect(stdout).toMatch(/~1,050 +over ~[\d,]+ +over ~[\d,]+ +a\\u001b\[2J {2}\(\.claude\/agents\/a\.md\)/);
  expect((await project.run("--agent claude")).stdout).toMatch(/~1,050 +to start the subagent a\\u001b/);
});

test.each([
  ["a list of messages", JSON.stringify([said("user"), said("assistant")]), 0, 0],
  ["a file in UTF-16", Buffer.from(`\ufeff${JSON.stringify([said("user"), said("user")])}`, "utf16le"), 0, 0],
  ["a request", JSON.stringify({ system: tokens(100), messages: [said("user")] }), 0, 104],
  [
    "a log",
    [{ type: "summary" }, { type: "user", message: said("user") }, said("assistant")]
      .map((record) => JSON.stringify(record))
      .join("\n"),
    1,
    0,
  ],
])("--messages counts %s as the history", async (_, text, skipped, systemTokens) => {
  const project = projectOf({ "~/saved.txt": text });
  expect(await project.json("plan --messages ~/saved.txt")).toMatchObject({
    historyTokens: 208,
    conversation: { messages: 2, skipped, tokens: 208, systemTokens },
  });
  expect((await project.run("plan --messages ~/saved.txt")).stdout).toContain(`skipped ${skipped} record`);
});

test.each([
  ["--history -1", "whole number from 0"],
  ["--history 10%", "whole number from 0"],
  ["--turn-tokens 0", "whole number from 1"],
  ["--mem-share 45", "from 0 to 1"],
  ["--history 1 --messages a.md", "cannot be used with"],
  ["--messages gone.json", "Could not read the conversation gone.json"],
  ["--messages a.md", "a.md: it is not JSON"],
])("plan %s is exit 2", async (flags, message) => {
  const { code, stdout, stderr } = await projectOf().run(`plan ${flags}`);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
});
