// The built worker, driven as the extension host drives it.
import { createBirpc } from "birpc";
import { join } from "node:path";
import { MessageChannel, Worker } from "node:worker_threads";
import { PROJECT } from "../../scripts/support/programs";
import { answerOn } from "../../src/vscode/worker/blocking-calls";
import type { EditorFiles, EditorState, Unsaved, WorkerApi } from "../../src/vscode/worker/protocol";

export function stateOf(path: string, unsaved: Unsaved[] = []): EditorState {
  return { request: { path, isVirtual: false, settings: {} }, unsaved, changes: [], isReset: false };
}

export function startWorker(home: string, unsavedText: () => string = () => "") {
  const { port1, port2 } = new MessageChannel();
  const signal = new Int32Array(new SharedArrayBuffer(4));
  answerOn({ port: port1, signal }, { unsavedText } as unknown as EditorFiles);
  const worker = new Worker(join(PROJECT, "dist/worker.cjs"), {
    env: { HOME: home },
    execArgv: [],
    workerData: { channel: { port: port2, signal }, userFolder: join(home, "User") },
    transferList: [port2],
  });
  const api = createBirpc<WorkerApi>(
    { searching: () => undefined, changed: () => undefined },
    { post: (message) => worker.postMessage(message), on: (receive) => worker.on("message", receive) },
  );
  return {
    /** In milliseconds, until the numbers have arrived. */
    async timeMeasure(state: EditorState): Promise<number> {
      const start = performance.now();
      const outcome = await api.measure("folder", state);
      if (!outcome?.numbers) throw new Error(outcome?.failure?.message ?? "Nothing was measured.");
      return performance.now() - start;
    },
    stop: () => worker.terminate(),
  };
}
