// A thread that installs the Claude vocabulary and ends. A failure reaches the editor as the thread's error.
import { parentPort, workerData } from "node:worker_threads";
import { adviseAsEditor } from "../../base/advice";
import { installClaudeVocabulary } from "../../node/vocabulary-store";

adviseAsEditor();
void installClaudeVocabulary({
  from: workerData as string | undefined,
  onProgress: (progress) => parentPort?.postMessage(progress),
});
