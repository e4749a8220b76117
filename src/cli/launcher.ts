#!/usr/bin/env node
import { readSync } from "node:fs";
import { join } from "node:path";
import { attempted } from "../base/errors";
import { editedContext, eventOf } from "./hook/edited-context";
import { runPrecompiled } from "./precompiled";

const [command, flag, , ...rest] = process.argv.slice(2);
const runCli = (): void => void runPrecompiled(join(__dirname, "cli-main.cjs"));

if (command === "hook" && flag === "--agent" && rest.length === 0) runHook();
else runCli();

/** Nearly every edit is of a file that cannot be context. Loading the CLI would take longer than all the rest. */
function runHook(): void {
  const input = readInput();
  const home = process.env.HOME ?? process.env.USERPROFILE ?? "";
  if (!attempted(() => editedContext(eventOf(input), process.cwd(), home).edits.length)) return;
  Object.defineProperty(process, "stdin", { value: [input] });
  runCli();
}

/** Without `process.stdin`, which loads Node's streams. */
function readInput(): string {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(2 ** 16);
    try {
      const length = readSync(0, chunk);
      if (length === 0) break;
      chunks.push(chunk.subarray(0, length));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") break;
      // The pipe does not block, and the client has not written yet.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return Buffer.concat(chunks).toString();
}
