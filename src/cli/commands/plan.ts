import { readFile } from "node:fs/promises";
import { InvalidArgumentError, Option, type Command } from "commander";
import { parseConversation } from "../../window/conversation-file";
import { messagesTokens } from "../../window/messages/count";
import { isSystem } from "../../window/messages/read";
import { messageOf, TokenBudgetError } from "../../base/errors";
import { absolutePath } from "../../files/paths";
import { planOf } from "../../features/window-plan/plan";
import { savedText } from "../../base/text/decode";
import type { Model } from "../../models/model";
import type { Counter } from "../../tokens/counter";
import type { Cli } from "../cli";
import {
  agentFlag,
  budgetFlag,
  configFlag,
  formatFlag,
  modelFlag,
  tokensFrom,
  userFlag,
  type MeasureFlags,
} from "../flags";
import { jsonOf } from "../formats/json";
import { planText, type CountedConversation } from "../formats/plan";
import { exitCodeIfMissing } from "../missing";
import { onlyMeasurement } from "../only-measurement";

interface PlanFlags extends MeasureFlags {
  readonly format: string;
  readonly history?: number;
  readonly turnTokens?: number;
  readonly memShare?: number;
  readonly messages?: string;
}

export function addPlan(program: Command, cli: Cli): void {
  program
    .command("plan")
    .description("share out an agent's window: reserves, memory, history, room before compaction, subagents")
    .argument("[paths...]", "files, folders and globs: take only these as the context")
    .addOption(agentFlag())
    .addOption(modelFlag())
    .addOption(budgetFlag().hideHelp())
    .addOption(new Option("--history <tokens>", "the size of the conversation so far").argParser(tokensFrom(0)))
    .addOption(new Option("--messages <file>", "count a saved conversation: JSON or JSON Lines").conflicts("history"))
    .addOption(
      new Option("--turn-tokens <tokens>", "the size of a typical turn (default: 1000)").argParser(tokensFrom(1)),
    )
    .addOption(
      new Option("--mem-share <share>", "memory's share of what is available (default: 0.45)").argParser(share),
    )
    .addOption(userFlag())
    .addOption(configFlag())
    .addOption(formatFlag(["text", "json"]))
    .action(async (paths: string[], { format, history, turnTokens, memShare, messages, ...flags }: PlanFlags) => {
      const measurement = onlyMeasurement(cli.analysis({ ...flags, paths }));
      const conversation = messages === undefined ? null : await countConversation(cli, messages, measurement);
      const plan = planOf(measurement, { historyTokens: conversation?.tokens ?? history, turnTokens, memShare });
      if (format === "json") cli.print(jsonOf({ schemaVersion: 1, ...plan, conversation }));
      else cli.print(planText(plan, conversation, cli.colors));
      cli.exitCode = exitCodeIfMissing(cli, measurement.report);
    });
}

async function countConversation(
  cli: Cli,
  file: string,
  { model, counter }: { model: Model; counter: Counter },
): Promise<CountedConversation> {
  // Not through the machine's files: a log may be larger than a context file can be, or be a pipe.
  const bytes = await readFile(absolutePath(file, cli.cwd, cli.machine.home)).catch((error: unknown) => {
    throw new TokenBudgetError(`Could not read the conversation ${file}: ${messageOf(error)}`);
  });
  const { messages, ...read } = parseConversation(savedText(bytes), file);
  const systemTokens = messagesTokens(messages.filter(isSystem), model, counter);
  return { file, messages: messages.length, ...read, tokens: messagesTokens(messages, model, counter), systemTokens };
}

function share(typed: string): number {
  if (!/^(?:0?\.\d+|0|1(?:\.0+)?)$/.test(typed))
    throw new InvalidArgumentError("It must be a number from 0 to 1, such as 0.3.");
  return Number(typed);
}
