import { InvalidArgumentError, Option, type Command } from "commander";
import { DEFAULT_DAYS, type UsageOptions } from "../../features/usage/result";
import { noSessions } from "../../features/usage/wording";
import { LogReader } from "../../node/logs/reader";
import type { Cli } from "../cli";
import { formatFlag } from "../flags";
import { usageJson, usageMarkdown, usageText } from "../formats/usage";

export function addUsage(program: Command, cli: Cli): void {
  program
    .command("usage")
    .description("read the agents' own logs: what the start costs, what goes unused, and what fills the window")
    .option("--agent <id>", "only this agent's logs")
    .addOption(
      new Option("--days <count>", `sessions active in this many days (default: ${DEFAULT_DAYS})`).argParser(days),
    )
    .option("--log <path>", "read this log or folder of logs, of any age and from anywhere (repeatable)", another)
    .addOption(formatFlag(["text", "json", "markdown"]))
    .action(({ format, ...options }: Omit<UsageOptions, "cwd"> & { format: string }) => {
      const analysis = cli.analysis();
      const result = analysis.usage()(new LogReader(analysis, options).search().logs);
      if (format !== "json") {
        cli.print(format === "text" ? usageText(result, cli.colors) : usageMarkdown(result));
        return;
      }
      for (const piece of usageJson(result)) cli.print(piece);
      for (const line of [...(result.sessions.length === 0 ? [noSessions(result)] : []), ...result.notes])
        cli.say(line);
    });
}

function another(path: string, before: string[] = []): string[] {
  return [...before, path];
}

function days(typed: string): number {
  if (!/^[1-9]\d{0,5}$/.test(typed)) throw new InvalidArgumentError("It must be a whole number of days, such as 7.");
  return Number(typed);
}
