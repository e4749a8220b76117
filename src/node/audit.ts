import { resolve } from "node:path";
import * as v from "valibot";
import { parseArgument } from "../base/arguments";
import { modelSpecSchema } from "../models/schema";
import { Analysis } from "../analysis";
import type { AuditOptions } from "../audit/options";
import type { AuditResult } from "../audit/report";
import type { FixPlan, FixPlanRequest } from "../features/fixes/fix-plan";
import { corePath } from "./core-path";
import { thisMachine } from "./machine";

const optionsSchema = v.object({
  cwd: v.optional(v.string(), "."),
  paths: v.optional(v.array(v.string())),
  agent: v.optional(v.string()),
  model: v.optional(v.union([v.string(), v.object(modelSpecSchema.entries)])),
  budget: v.optional(v.union([v.number(), v.string()])),
  user: v.optional(v.boolean()),
  config: v.optional(v.string()),
  searchAll: v.optional(v.boolean()),
  strict: v.optional(v.boolean()),
  for: v.optional(v.array(v.string())),
  sections: v.optional(v.boolean()),
  plugin: v.optional(v.string()),
});

/** Measures a workspace's always-loaded context. The result is what `token-budget audit --format json` prints. */
export function audit(options: Partial<AuditOptions> = {}): Promise<AuditResult> {
  return Promise.resolve().then(() => analysisFor(options).result());
}

const amount = v.optional(v.union([v.number(), v.string()]));
const targetSchema = v.object({ to: amount, by: amount });
const planSchema = v.object({
  ...targetSchema.entries,
  unsafe: v.optional(v.boolean()),
  plan: v.optional(v.unknown()),
  only: v.optional(v.array(v.string())),
  skip: v.optional(v.array(v.string())),
});

export type FixPromptOptions = Partial<Pick<AuditOptions, "cwd" | "agent" | "model" | "config">> &
  Pick<FixPlanRequest, "to" | "by">;

export interface PlanFixesOptions
  extends FixPromptOptions, Pick<AuditOptions, "user">, Pick<FixPlanRequest, "unsafe" | "plan" | "only" | "skip"> {}

export function fixPrompt(options: FixPromptOptions = {}): Promise<string> {
  return Promise.resolve().then(() => analysisFor(options).fixPrompt(parseArgument("options", targetSchema, options)));
}

/** Plans the edits that reach a target. It writes nothing. The result is `token-budget fix`'s JSON, with the edits. */
export function planFixes(options: PlanFixesOptions = {}): Promise<FixPlan> {
  return Promise.resolve().then(() => {
    const request = parseArgument("options", planSchema, options);
    return analysisFor(options).planFixes({ ...request, personal: options.user });
  });
}

/** For the options that a program gave to the library. */
function analysisFor(options: Partial<AuditOptions>): Analysis {
  const checked = parseArgument("options", optionsSchema, options);
  return new Analysis(thisMachine(), { ...checked, cwd: corePath(resolve(checked.cwd)) });
}
