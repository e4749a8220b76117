import * as v from "valibot";
import { AGENT_IDS } from "./agent-ids";
import { SECTIONS } from "../window/fit";
import { globFault } from "../files/glob";
import { modelSpecSchema } from "../models/schema";
import { FINDING_CODES } from "./finding-codes";
import { BUDGET_HELP, parseBudget } from "./budget";

export const OBJECT_HELP = "an object in braces";

const key = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.optional(v.pipe(schema, v.description(description)));

const oneOf = <const Options extends readonly string[]>(options: Options) =>
  v.picklist(options, `one of ${options.join(", ")}`);

const listOf = <Item extends v.GenericSchema>(item: Item) => v.array(item, "a list in square brackets");

const objectOf = <Entries extends v.ObjectEntries>(entries: Entries) => v.strictObject(entries, OBJECT_HELP);

const text = v.pipe(v.string("text in quotes"), v.nonEmpty("text that is not empty"));

const glob = v.pipe(
  text,
  v.check((typed) => !globFault(typed), "a simpler glob, of at most 4,096 characters and 1,000 alternatives"),
);

const whole = (least: number, help = `a whole number from ${least}`) =>
  v.pipe(v.number(help), v.integer(help), v.minValue(least, help));

const fraction = (help = "a number from 0 to 1, such as 0.8") =>
  v.pipe(v.number(help), v.minValue(0, help), v.maxValue(1, help));

const budget = v.pipe(
  v.union([v.number(), v.string()], BUDGET_HELP),
  v.check((typed) => parseBudget(typed) !== undefined, BUDGET_HELP),
);

const namedPath = v.union(
  [
    text,
    objectOf({
      path: text,
      priority: key(oneOf(SECTIONS), "How long it is kept when context is fitted to a budget."),
    }),
  ],
  'a path in quotes, or an object such as { "path": "docs", "priority": "knowledge" }',
);

const perAgent = {
  model: key(text, "The model whose tokens are counted. Default: the model that the agent usually runs."),
  budget: key(
    budget,
    'The most tokens that the project may load with every request: a number, or a share of the window such as "10%". Default: 20000.',
  ),
  warnAt: key(fraction(), "The share of the budget from which the meter warns. Default: 0.8."),
  fileBudget: key(budget, "The most tokens that one file may cost. Default: no limit."),
  conditionalBudget: key(
    budget,
    "The most tokens that working on any one file may add, in scoped rules and its folders' instructions. Default: no limit.",
  ),
  responseReserve: key(
    whole(0),
    "Tokens kept free for the response. Default: the model's longest, at most a quarter of the window.",
  ),
  subagentBudget: key(budget, "The most tokens that a subagent may start with. Default: 80000."),
};

export const agentConfig = objectOf({
  ...perAgent,
  paths: key(listOf(namedPath), "More files, folders and globs that this agent always loads."),
  mode: key(text, "The mode to measure, for an agent that has modes. Default: the heaviest."),
});

export const configSchema = objectOf({
  $schema: v.optional(v.string()),
  ...perAgent,
  paths: key(
    listOf(namedPath),
    'Files, folders and globs to count as the agent "custom". They may start with ~ or lie outside the workspace.',
  ),
  exclude: key(
    listOf(glob),
    "Globs to leave out of the folders and globs in `paths`, and out of the search of subfolders.",
  ),
  activeAgents: key(
    listOf(oneOf(AGENT_IDS)),
    "The agents to report on. Default: each one that has a file of its own in the project.",
  ),
  agents: key(objectOf(v.entriesFromList(AGENT_IDS, v.optional(agentConfig))), "Values that differ for one agent."),
  startFolders: key(listOf(glob), "The folders that agents are started in, globs allowed. Each gets its own reports."),
  claudeCounter: key(
    oneOf(["estimate", "vocabulary"]),
    "How Claude's tokens are counted. The vocabulary has to be installed first. Default: estimate.",
  ),
  severity: key(
    objectOf(v.entriesFromList(FINDING_CODES, v.optional(oneOf(["error", "warning", "info", "off"])))),
    "The severity of each kind of finding. An error fails CI.",
  ),
  ignore: key(
    listOf(
      objectOf({
        code: oneOf(FINDING_CODES),
        path: key(glob, "Only in the files that this glob matches."),
        name: key(text, "Only the finding about this name, such as a path that is referred to or a plugin."),
      }),
    ),
    "Findings to hide. It changes no total, and no budget's exit code.",
  ),
  models: key(v.record(v.string(), modelSpecSchema, OBJECT_HELP), "Your own models, by id."),
  requestsPerMonth: key(whole(0), "How many requests the dashboard's monthly cost assumes. Default: 10000."),
});

export type Config = v.InferOutput<typeof configSchema>;
export type AgentConfig = v.InferOutput<typeof agentConfig>;
export type ConfiguredPath = v.InferOutput<typeof namedPath>;
