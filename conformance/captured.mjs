import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const CAPTURE = fileURLToPath(new URL("capture.mjs", import.meta.url));

/** The option that makes capture.mjs run this checkout's build in the place of a client. */
export const THIS_BUILD = ["--product", fileURLToPath(new URL("..", import.meta.url))];

/** What capture.mjs prints for these arguments. */
export async function captured(...args) {
  const { stdout } = await promisify(execFile)(process.execPath, [CAPTURE, ...args], { maxBuffer: 1e8 });
  return stdout;
}
