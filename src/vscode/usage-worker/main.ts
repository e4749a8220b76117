// The thread that reads session logs. It is apart from the counting worker, so that no log ever delays a keystroke.
import { parentPort, workerData } from "node:worker_threads";
import { adviseAsEditor } from "../../base/advice";
import { thisMachine } from "../../node/machine";
import { LiveUsage } from "./live-usage";
import type { Followed } from "./protocol";

adviseAsEditor();

const machine = { ...thisMachine(), editorUserFolder: workerData as string | undefined };
const folders = new Map<string, LiveUsage>();

parentPort?.on("message", (followed: readonly Followed[]) => {
  for (const [id, live] of folders) {
    if (followed.some((folder) => folder.id === id)) continue;
    live.close();
    folders.delete(id);
  }
  for (const folder of followed) {
    const live =
      folders.get(folder.id) ?? new LiveUsage(machine, folder, (message) => parentPort?.postMessage(message));
    folders.set(folder.id, live);
    live.refresh(folder);
  }
});
