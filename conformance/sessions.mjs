// Has each real client play a scripted session and resume it, then holds what `usage` reads in its log against the script.
import { randomInt } from "node:crypto";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { captured, THIS_BUILD } from "./captured.mjs";
import { layOut } from "./lay-out.mjs";
import { agentOf } from "./sandbox/clients.mjs";
import { FILES, SCRIPTS } from "./session-scripts.mjs";

const { values } = parseArgs({ options: { agent: { type: "string" } } });
const agents = Object.keys(SCRIPTS).filter((agent) => agent === (values.agent ?? agent));
if (agents.length === 0 || !process.env.AGENT_CLIENTS) {
  console.error(
    `usage: AGENT_CLIENTS=FOLDER node conformance/sessions.mjs [--agent ${Object.keys(SCRIPTS).join("|")}]`,
  );
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "sessions-"));
layOut(scratch, FILES);
let passed = 0;
for (const agent of agents) {
  const problems = await problemsOf(agent).catch((error) => [(error.stderr || error.message).trim().slice(0, 300)]);
  if (problems.length > 0) console.log(`session ${agent}: ${problems.join("; ")}`);
  else passed++;
}
rmSync(scratch, { recursive: true });
console.log(`${passed} of ${agents.length} sessions are read right`);
process.exitCode = passed === agents.length ? 0 : 1;

async function problemsOf(agent) {
  const { flags, resume, steps } = SCRIPTS[agent];
  cpSync(join(scratch, "home"), join(scratch, agent), { recursive: true });
  const billed = await play(agent, steps, flags, 0);
  if (resume) billed.push(...(await play(agent, [], [...resume, ...flags], billed.at(-1).prompt)));

  const { sessions, items } = await run(
    agent,
    ...THIS_BUILD,
    "--",
    "usage",
    "--agent",
    agentOf(agent),
    "--format",
    "json",
  );
  const [session = {}] = sessions;
  const own = billed.filter((step) => !step.bySubagent);
  const total = (key) => billed.reduce((sum, step) => sum + step.usage[key], 0);
  const usedIn = (kind, name) => items.find((item) => item.kind === kind && item.name === name)?.usedIn;
  const checks = [
    ["sessions", 1, sessions.length],
    ["requests", own.length, session.requests],
    ["firstTokens", own[0].prompt, session.firstTokens],
    ["lastTokens", own.at(-1).prompt, session.lastTokens],
    ...["input", "cacheRead", "output"].map((key) => [key, total(key), session.tokens?.[key]]),
    ["the use of release", 1, usedIn("skill", "release")],
    ["the use of unused", 0, usedIn("skill", "unused")],
    ["the use of busy", 1, usedIn("mcp", "busy")],
    ["the use of idle", 0, usedIn("mcp", "idle")],
  ];
  return checks
    .filter(([, wanted, found]) => wanted !== found)
    .map(([what, wanted, found]) => `${what} is ${found}, not ${wanted}`);
}

/** Gives the steps with the counts that they were billed. Those are random, so that no reader can agree by chance. */
async function play(agent, steps, flags, cachedBefore) {
  let cached = cachedBefore;
  const billed = [...steps, SCRIPTS[agent].ending ?? { text: "All done." }].map((step) => {
    const cacheRead = step.bySubagent ? 0 : cached;
    const input = cacheRead ? randomInt(300, 600) : randomInt(9000, 18_000);
    if (!step.bySubagent) cached += input;
    return { ...step, usage: { input, cacheRead, output: randomInt(40, 80) }, prompt: input + cacheRead };
  });
  const file = join(scratch, "session.json");
  writeFileSync(file, JSON.stringify(billed));
  const { length } = await run(agent, "--session", file, "--keep", join(scratch, agent), "--", ...flags);
  if (length !== billed.length) throw new Error(`the client made ${length} requests for ${billed.length} steps`);
  return billed;
}

async function run(agent, ...args) {
  return JSON.parse(await captured(agent, join(scratch, "ws"), "--home", join(scratch, agent), ...args));
}
