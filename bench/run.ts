// npm run bench -- [SUITE...] [--data FOLDER] [--rounds N]
// Prints a Markdown table for each suite, and exits with 1 when a target is missed.
import { Argument, Command, InvalidArgumentError } from "commander";
import { cpus } from "node:os";
import { resolve } from "node:path";
import type { Options, Suite } from "./suite";

/** To add a suite, add a line. Each is imported only when it runs. */
const SUITES: Record<string, () => Promise<{ default: Suite }>> = {
  tokenizers: () => import("./tokenizers/peers"),
  trim: () => import("./trim"),
  compaction: () => import("./compaction"),
  counters: () => import("./tokenizers/counters"),
  cli: () => import("./product/cli"),
  hook: () => import("./product/hook"),
  fix: () => import("./product/fix"),
  "fix-growth": () => import("./product/fix-growth"),
  load: () => import("./product/load"),
  editor: () => import("./product/editor"),
  usage: () => import("./usage/usage"),
  sharing: () => import("./usage/sharing"),
};

const command = new Command("npm run bench --")
  .addArgument(new Argument("[suite...]", "default: all").choices(Object.keys(SUITES)))
  .option("--data <folder>", "the third-party data; default: generated input", (folder) => resolve(folder))
  .option("--rounds <n>", "how many times to take each measurement", positiveInteger, 3)
  .parse();

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of command.args.length > 0 ? command.args : Object.keys(SUITES)) {
  const { default: suite } = await SUITES[name]!();
  console.log(`\n## ${name}\n\n| Measure | Result | Target |\n|---|---|---|`);
  for await (const { measure, result, target } of suite(command.opts<Options>())) {
    console.log(`| ${measure} | ${result} | ${target ? `${target.text}: ${target.met ? "met" : "MISSED"}` : ""} |`);
    if (target?.met === false) process.exitCode = 1;
  }
}

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}
