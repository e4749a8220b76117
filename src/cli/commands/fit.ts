import type { Command } from "commander";
import { DoesNotFitError } from "../../window/does-not-fit";
import { fitContext, type FittedContext } from "../../features/window-plan/fit-context";
import type { Cli } from "../cli";
import { agentFlag, budgetFlag, configFlag, formatFlag, modelFlag, userFlag, type MeasureFlags } from "../flags";
import { trimmedLines } from "../formats/fit";
import { jsonOf } from "../formats/json";
import { exitCodeIfMissing } from "../missing";
import { onlyMeasurement } from "../only-measurement";

export function addFit(program: Command, cli: Cli): void {
  program
    .command("fit")
    .description("print an agent's context trimmed to its budget, lowest priority first (no file is changed)")
    .argument("[paths...]", "files, folders and globs: fit only these")
    .addOption(agentFlag())
    .addOption(modelFlag())
    .addOption(budgetFlag())
    .addOption(userFlag())
    .addOption(configFlag())
    .addOption(formatFlag(["text", "json"]))
    .action((paths: string[], { format, ...flags }: MeasureFlags & { format: string }) => {
      const measurement = onlyMeasurement(cli.analysis({ ...flags, paths }));
      cli.exitCode = exitCodeIfMissing(cli, measurement.report);
      try {
        printFit(cli, fitContext(measurement, measurement.personal), format);
      } catch (error) {
        if (!(error instanceof DoesNotFitError)) throw error;
        // It was measured, and is over budget.
        cli.say(`error: ${error.message}`);
        cli.exitCode ||= 1;
      }
    });
}

function printFit(cli: Cli, fitted: FittedContext, format: string): void {
  if (format === "json") {
    cli.print(jsonOf({ schemaVersion: 1, ...fitted }));
    return;
  }
  cli.printContext(fitted.text);
  for (const line of trimmedLines(fitted)) cli.say(line);
}
