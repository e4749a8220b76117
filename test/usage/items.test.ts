import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { minutesAgo } from "../support/logs";
import { skillIn, skillsIn } from "../support/skills";
import { installed } from "../weight/support";
import { LoggedProject, usesOf } from "./support";

const SKILLS = {
  ...skillIn(".claude/skills", "ship", "Ships it."),
  ...skillIn(".claude/skills", "lint", "Lints it."),
  ...skillIn(".claude/skills", "audit", "Looks at every file in turn, and writes a long report on each. ".repeat(3)),
};
const unusedIn = ({ items }) => items.filter(({ isUnused }) => isUnused).map(({ name }) => name);

test("a thing is unused only after 10 sessions that offered it, and the costliest comes first", async () => {
  const project = new LoggedProject(SKILLS).saveMany(9, (log) => log.skills("ship", "lint", "audit").reply(5000));
  project.save(project.claude().skills("ship", "lint", "audit").prompt("never answered"));
  expect(unusedIn(await project.usage())).toEqual([]);
  expect((await project.run("usage")).stdout).toMatch(/^Nothing to turn off yet/m);

  const result = await project.save(project.claude().skills("lint", "audit").reply(5000)).usage();
  expect(unusedIn(result)).toEqual(["audit", "lint"]);
  expect(usesOf(result)["skill ship"]).toBe("0 of 9");
});

test("a skill that is typed as a slash command is used, and sessions are counted, not calls", async () => {
  const timestamp = minutesAgo(5);
  const project = new LoggedProject(SKILLS);
  const call = { tool: "Skill", input: { skill: "lint" } };
  const typed = (name) => `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`;
  const log = project
    .claude({ timestamp })
    .skills("ship", "lint", "audit")
    .prompt(typed("ship"))
    .prompt(typed("clear"));
  const result = await project.save(log.reply(5000, call).reply(6000, call)).usage();
  expect(usesOf(result)).toEqual({ "skill ship": "1 of 1", "skill lint": "1 of 1", "skill audit": "0 of 1" });
  expect(result.items.find(({ name }) => name === "ship").lastUsed).toBe(timestamp);
});

test("an item costs its tokens in each request that offered it, at what that request paid for a token", async () => {
  const project = new LoggedProject(SKILLS);
  project.saveMany(10, (log) => log.skills("audit").reply(5000).reply(5000, { cacheRead: 5000 }));
  const [{ tokens, periodTokens, periodCostUsd }] = (await project.usage()).items;
  const { reports } = await project.json("audit --agent claude --model claude-sonnet-4-6");
  expect(tokens).toBe(reports[0].entries.find(({ name }) => name === "audit").tokens);
  expect([periodTokens, periodCostUsd]).toEqual([20 * tokens, expect.closeTo((10 * tokens * (3 + 0.3)) / 1e6, 8)]);
});

test("where a log lists nothing, a file counts as offered only to sessions since it was made", async () => {
  const project = new LoggedProject(SKILLS);
  const old = project.claude({ timestamp: minutesAgo(600) }).reply(5000);
  project.save(old, project.claude().reply(5000));
  utimesSync(project.path(`~/${old.path}`), new Date(minutesAgo(600)), new Date(minutesAgo(600)));
  expect(usesOf(await project.usage())["skill ship"]).toBe("0 of 1");
});

test("a plugin is used when any of its parts is, and stands for them when none is", async () => {
  const project = new LoggedProject();
  project.write(installed({ busy: 2, idle: 2 }, 80, project.home));
  const names = ["busy:busy0", "busy:busy1", "idle:idle0", "idle:idle1"];
  project.saveMany(10, (log, at) =>
    log.skills(...names).reply(5000, at < 2 ? { tool: "Skill", input: { skill: names[0] } } : {}),
  );
  const result = await project.usage();
  expect(usesOf(result)).toMatchObject({ "plugin busy": "2 of 10", "plugin idle": "0 of 10" });
  expect(result.items.flatMap(({ name, turnOff }) => (turnOff ? name : []))).toContain("idle");
  expect((await project.run("usage")).stdout).not.toContain("skill idle:idle0");
});

test("the text says what to turn off, and the command that it gives saves what it says", async () => {
  const project = new LoggedProject(SKILLS).commit();
  project.saveMany(10, (log) => log.skills("ship", "lint", "audit").servers("claude_ai_Mail").reply(5000));
  const [{ turnOff }] = (await project.usage()).items;
  const { stdout } = await project.run("usage");
  expect(stdout).toMatch(/^Turn off: unused in the last 30 days\n/m);
  expect(stdout).toMatch(new RegExp(`~${turnOff.saving} .* 0 of 10 sessions +skill audit +${turnOff.id}\n`));
  expect(stdout).toMatch(/set by no file here .*: MCP server claude_ai_Mail\./);

  const total = async () => (await project.json("audit --user --model claude-sonnet-4-6")).reports[0].personalTotal;
  const before = await total();
  const command = /"token-budget (fix .*)"/.exec(stdout)[1].replace("SWITCH", turnOff.id);
  expect((await project.run(command)).code).toBe(0);
  expect(before - (await total())).toBe(turnOff.saving);
  expect((await project.run("usage")).stdout).not.toContain(turnOff.id);
});

test("where a cap gives a skill's room to others, its saving is never shown below zero", async () => {
  const project = new LoggedProject(skillsIn(".claude/skills", 60, "Does a long list of things. ".repeat(20)));
  const { stdout } = await project.saveMany(10, (log) => log.reply(40_000)).run("usage");
  expect(stdout).toContain("text that the agent had truncated takes their room");
  expect(stdout).not.toContain("~-");
});
