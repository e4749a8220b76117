import type { Command } from "commander";
import { sentText } from "../../core/agents/entry";
import { TokenBudgetError } from "../../core/errors";
import { absolutePath } from "../../core/files/paths";
import { exitCodeOf, runAudit, type Audit } from "../../core/report/audit";
import type { Measurement } from "../../core/report/measure";
import type { Cli } from "../cli";
import { agentFlag, budgetFlag, configFlag, formatFlag, modelFlag, userFlag, type MeasureFlags } from "../flags";
import { jsonOf } from "../formats/json";
import { sayWhatIsMissing } from "../missing";
import { printableLines } from "../printable";
import { NO_AGENT } from "../wording/audit";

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
    .action(async (paths: string[], { format, ...flags }: MeasureFlags & { format: string }) => {
      const audit = await runAudit(cli.machine, { ...flags, cwd: cli.cwd, paths, duplicates: false });
      const { report, project, personal } = onlyMeasurement(audit);
      const { agent, cwd, model } = report;
      const text = sentText((personal ?? project).entries);
      if (format === "json") cli.print(jsonOf({ schemaVersion: 1, agent, cwd, model, text }));
      else cli.print(cli.process.stdout.isTTY ? printableLines(text) : text);

      sayWhatIsMissing(cli, [report]);
      cli.exitCode = exitCodeOf([report]) === 2 ? 2 : 0;
    });
}

/** Among several start folders, the current one is meant. */
function onlyMeasurement({ measurements, workspace }: Audit): Measurement {
  const here = measurements.filter(({ report }) => absolutePath(report.cwd, workspace.root, "") === workspace.cwd);
  const candidates = here.length > 0 ? here : measurements;
  const [first] = candidates;
  if (!first) throw new TokenBudgetError(NO_AGENT);

  const folders = new Set(candidates.map(({ report }) => report.cwd));
  if (folders.size > 1) {
    throw new TokenBudgetError(`There are several start folders. Run this in one of them: ${[...folders].join(", ")}.`);
  }
  if (candidates.length > 1) {
    const choices = candidates.map(({ agent }) => `--agent ${agent.id}`).join(", ");
    throw new TokenBudgetError(`Several agents are active. Choose one: ${choices}.`);
  }
  return first;
}
