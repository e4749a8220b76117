// Holds each agent's prediction against what its real client was recorded to send. See docs/conformance.md.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { parseJob } from "../../conformance/job.mjs";
import { RUNS } from "../../conformance/probes/index.mjs";
import { differences, markersIn, readRecordings, withoutHookOutput } from "../../conformance/recordings.mjs";
import { agentOf, CLIENTS, HOME, WORKSPACE } from "../../conformance/sandbox/clients.mjs";
import { Analysis } from "../../src/analysis";
import { formatSnapshot, SNAPSHOT_FILE } from "../../src/agents/mcp/snapshot";
import { askServer } from "../../src/node/mcp/client";
import { machineOf, shownFor } from "../support/workspace";

const PROBES_FOLDER = fileURLToPath(new URL("../../conformance/probes", import.meta.url));

const recordings = readRecordings();

test("every run has one recording, and every recording has a run", () => {
  expect(RUNS.map(({ id }) => id).sort()).toEqual([...recordings.keys()].sort());
});

test.for(RUNS.filter(({ isPredictable }) => isPredictable))("$id", async (run) => {
  const job = parseJob([run.agent, WORKSPACE, ...run.args]);
  const options = {
    agent: agentOf(run.agent),
    model: job.model,
    user: true,
    for: job.reads && [`${WORKSPACE}/${job.reads}`],
    root: WORKSPACE,
    cwd: job.cwd,
    home: job.env.HOME ?? HOME,
    env: job.env,
    git: !job["no-git"],
  };
  const files = filesOf(run, job);
  if (run.needsSnapshot) files[SNAPSHOT_FILE] = await snapshotOf(files, options);

  const predicted = markersIn(await shownFor(files, options));
  expect(differences(withoutHookOutput(recordings.get(run.id)), predicted)).toEqual([]);
});

/** As the sandbox has them. A probe's "~" stays the sandbox's home when a run sets HOME to another folder. */
function filesOf({ agent, probe }, job) {
  const files = Object.fromEntries(
    Object.entries(probe.files).map(([path, content]) => [path.replace(/^~/, HOME), content]),
  );
  for (const [name, edit] of Object.entries(CLIENTS[agent](job).home)) {
    files[`${HOME}/${name}`] = edit(files[`${HOME}/${name}`] ?? "");
  }
  return files;
}

/** What `mcp snapshot` would write. The workspace is not on disk, so the probes' server starts from its source. */
async function snapshotOf(files, options) {
  const { targets } = new Analysis(machineOf(files, options), { agent: options.agent, cwd: WORKSPACE }).planSnapshot();
  const snapshot = [];
  for (const { launch, configs } of targets) {
    const args = launch.connection.args.map((arg) => arg.replace(WORKSPACE, PROBES_FOLDER));
    const connection = { ...launch.connection, command: process.execPath, args, cwd: PROBES_FOLDER };
    const { offer, failure } = await askServer({ ...launch, connection }, { timeoutMs: 30_000 }, (text) => text);
    expect(failure).toBeUndefined();
    snapshot.push(...configs.map((config) => ({ ...config, offer })));
  }
  return formatSnapshot(snapshot);
}
