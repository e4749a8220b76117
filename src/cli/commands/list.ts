import type { AddCommand } from "../cli";
import { addAudit } from "./audit";
import { addDiff } from "./diff";
import { addFit } from "./fit";
import { addFix } from "./fix";
import { addHook } from "./hook";
import { addInit } from "./init";
import { addMcp } from "./mcp";
import { addModels } from "./models";
import { addPlan } from "./plan";
import { addShow } from "./show";
import { addUsage } from "./usage";
import { addVocab } from "./vocab";

/** In the order of the help. */
export const COMMANDS: readonly AddCommand[] = [
  addAudit,
  addShow,
  addFix,
  addDiff,
  addUsage,
  addPlan,
  addFit,
  addModels,
  addInit,
  addHook,
  addMcp,
  addVocab,
];
