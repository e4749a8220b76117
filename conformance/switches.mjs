// Has the built CLI turn each kind of thing off and on again, and asks the real client each time what it sends.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { captured, THIS_BUILD } from "./captured.mjs";
import { layOut } from "./lay-out.mjs";
import { SWITCH_PROBES } from "./probes/switches.mjs";
import { differences, markersIn } from "./recordings.mjs";
import { agentOf } from "./sandbox/clients.mjs";

const { values } = parseArgs({ options: { agent: { type: "string" } } });
const clients = Object.keys(SWITCH_PROBES).filter((client) => client === (values.agent ?? client));
if (clients.length === 0 || !process.env.AGENT_CLIENTS) {
  console.error(
    `usage: AGENT_CLIENTS=FOLDER node conformance/switches.mjs [--agent ${Object.keys(SWITCH_PROBES).join("|")}]`,
  );
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "switches-"));
let [passed, all] = [0, 0];
for (const client of clients) {
  const count = Object.keys(SWITCH_PROBES[client].switches).length;
  const problems = await problemsOf(client).catch((error) => [(error.stderr || error.message).trim().slice(0, 300)]);
  if (problems.length > 0) console.log(`switches ${client}: ${problems.join("; ")}`);
  else passed += count;
  all += count;
}
rmSync(scratch, { recursive: true });
console.log(`${passed} of ${all} switches work both ways`);
process.exitCode = passed === all ? 0 : 1;

async function problemsOf(client) {
  const { switches, files, args = [], flags = [] } = SWITCH_PROBES[client];
  const [workspace, home] = ["ws", "home"].map((name) => join(scratch, client, name));
  layOut(join(scratch, client), files);
  // What the client writes to its own settings is kept too, so each switch meets a file that has changed.
  const run = (...more) =>
    captured(client, workspace, "--home", home, "--keep", home, "--keep-workspace", workspace, ...more);
  function sent() {
    // opencode 2 would take up the session that the last capture broke off.
    rmSync(join(home, ".local"), { recursive: true, force: true });
    return run(...args, "--", ...flags).then(markersIn);
  }
  const agent = agentOf(client);
  function turn(to) {
    const only = Object.keys(switches).flatMap((item) => ["--only", `${to}:${agent}:${item}`]);
    return run(
      ...THIS_BUILD,
      "--snapshot-mcp",
      "--",
      "fix",
      "--agent",
      agent,
      ...args,
      ...only,
      "--apply",
      "--allow-dirty",
    );
  }

  const before = await sent();
  await turn("off");
  const whileOff = await sent();
  await turn("on");
  const after = await sent();
  const taken = Object.values(switches);
  const staying = before.filter((marker) => !taken.some((start) => marker.startsWith(start)));
  return [
    ...taken
      .filter((start) => !before.some((marker) => marker.startsWith(start)))
      .map((start) => `${start} is never sent`),
    ...differences(staying, whileOff).map((line) => `off, ${line}`),
    ...differences(before, after).map((line) => `on again, ${line}`),
  ];
}
