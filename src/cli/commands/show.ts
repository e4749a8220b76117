import type { Command } from "commander";
import type { Cli } from "../cli";
import {
  agentFlag,
  budgetFlag,
  configFlag,
  formatFlag,
  modelFlag,
  repeated,
  userFlag,
  type MeasureFlags,
} from "../flags";
import { jsonOf } from "../formats/json";
import { exitCodeIfMissing } from "../missing";
import { onlyMeasurement } from "../only-measurement";

export function addShow(program: Command, cli: Cli): void {
  program
    .command("show")
    .description("print the text that is counted, the agent's wrappers included, and nothing else")
    .argument("[paths...]", "files, folders and globs: print only these")
    .addOption(agentFlag())
    .addOption(modelFlag())
    .addOption(budgetFlag().hideHelp())
    .addOption(userFlag())
    .addOption(configFlag())
    .addOption(formatFlag(["text", "json"]))
    .option("--for <file>", "also print what working on this file adds (repeatable)", repeated)
    .action((paths: string[], { format, ...flags }: MeasureFlags & { format: string }) => {
      const analysis = cli.analysis({ ...flags, paths });
      const measurement = onlyMeasurement(analysis);
      const { report } = measurement;
      const { agent, cwd, model } = report;
      const text = analysis.shownText(measurement);
      if (format === "json") cli.print(jsonOf({ schemaVersion: 1, agent, cwd, model, text }));
      else cli.printContext(text);

      cli.exitCode = exitCodeIfMissing(cli, report);
    });
}
