// Holds each agent's prediction against what its real client was recorded to send. See docs/conformance.md.
import { expect, test } from "vitest";
import { parseJob } from "../../conformance/job.mjs";
import { RUNS } from "../../conformance/probes/index.mjs";
import { differences, markersIn, readRecordings, withoutHookOutput } from "../../conformance/recordings.mjs";
import { CLIENTS, HOME, WORKSPACE } from "../../conformance/sandbox/clients.mjs";
import { shownFor } from "../support/workspace";

const recordings = readRecordings();

test("every run has one recording, and every recording has a run", () => {
  expect(RUNS.map(({ id }) => id).sort()).toEqual([...recordings.keys()].sort());
});

test.for(RUNS.filter(({ isPredictable, needsSnapshot }) => isPredictable && !needsSnapshot))("$id", async (run) => {
  const job = parseJob([run.agent, WORKSPACE, ...run.args]);
  const files = { ...run.probe.files };
  for (const [name, edit] of Object.entries(CLIENTS[run.agent](job).home)) {
    files[`~/${name}`] = edit(files[`~/${name}`] ?? "");
  }
  const shown = await shownFor(inSandbox(files), {
    agent: run.agent,
    model: job.model,
    user: true,
    root: WORKSPACE,
    cwd: job.cwd,
    home: job.env.HOME ?? HOME,
    env: job.env,
    git: !job["no-git"],
  });
  expect(differences(withoutHookOutput(recordings.get(run.id)), markersIn(shown))).toEqual([]);
});

/** A probe's "~" stays the sandbox's home when a run sets HOME to another folder. */
function inSandbox(files) {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [path.replace(/^~/, HOME), content]));
}
