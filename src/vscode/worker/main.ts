// The worker thread. All reading, parsing and counting happens here, so the extension host never waits for it.
import { createBirpc } from "birpc";
import { parentPort, workerData } from "node:worker_threads";
import { callerOn } from "./blocking-calls";
import { sourceOf } from "./folder-source";
import type { Latest } from "./latest";
import { LiveFolder } from "./live-folder";
import type { EditorState, HostApi, MeasureRequest, WorkerApi, WorkerData } from "./protocol";
import { queries } from "./queries";

const { channel, userFolder } = workerData as WorkerData;
const callEditor = callerOn(channel);
const folders = new Map<string, LiveFolder>();

function open(folder: string, request: MeasureRequest): LiveFolder {
  const source = sourceOf(callEditor, folder, request, userFolder, {
    changed: (change) => void host.changed.asEvent(folder, change),
    exhausted: (message) => void host.cannotWatch.asEvent(message),
  });
  return new LiveFolder(source, (isRunning) => void host.searching.asEvent(folder, isRunning));
}

function updated(folder: string, state: EditorState): LiveFolder {
  if (state.isReset) api.close(folder);
  const live = folders.get(folder) ?? open(folder, state.request);
  folders.set(folder, live);
  live.update(state);
  return live;
}

const api: WorkerApi = {
  measure: (folder, state) => updated(folder, state).outcome(),

  ask(folder, state, name, args) {
    const { latest } = updated(folder, state);
    const byName = queries as unknown as Record<string, (latest: Latest, ...args: readonly unknown[]) => unknown>;
    return latest && byName[name]?.(latest, ...args);
  },

  close(folder) {
    folders.get(folder)?.close();
    folders.delete(folder);
  },
};

const host = createBirpc<HostApi, WorkerApi>(api, {
  post: (message) => parentPort?.postMessage(message),
  on: (receive) => parentPort?.on("message", receive),
  timeout: -1,
});
