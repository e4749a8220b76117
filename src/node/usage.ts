import { resolve } from "node:path";
import * as v from "valibot";
import { Analysis } from "../analysis";
import { parseArgument } from "../base/arguments";
import type { UsageOptions, UsageResult } from "../features/usage/result";
import { corePath } from "./core-path";
import { LogReader } from "./logs/reader";
import { thisMachine } from "./machine";

const optionsSchema = v.object({
  cwd: v.optional(v.string(), "."),
  agent: v.optional(v.string()),
  days: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(1))),
  log: v.optional(v.union([v.string(), v.array(v.string())])),
});

/** Reads the agents' own logs of a project's sessions. The result is what `token-budget usage --format json` prints. */
export function usage(options: Partial<UsageOptions> = {}): Promise<UsageResult> {
  return Promise.resolve().then(() => {
    const { cwd, ...asked } = parseArgument("options", optionsSchema, options);
    const analysis = new Analysis(thisMachine(), { cwd: corePath(resolve(cwd)) });
    return analysis.usage()(new LogReader(analysis, asked).search().logs);
  });
}
