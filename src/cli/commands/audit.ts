import type { Command } from "commander";
import { distance } from "fastest-levenshtein";
import { AGENTS } from "../../agents/registry";
import { exitCodeOf } from "../../audit/audit";
import type { Report } from "../../audit/report";
import type { Cli } from "../cli";
import {
  agentFlag,
  budgetFlag,
  configFlag,
  formatFlag,
  modelFlag,
  strictFlag,
  topFlag,
  userFlag,
  repeated,
} from "../flags";
import type { MeasureFlags } from "../flags";
import { FORMATS, type FormatFlags } from "../formats/list";
import { sayWhatIsMissing } from "../missing";

export function addAudit(program: Command, cli: Cli): void {
  program
    .command("audit", { isDefault: true })
    .description("rank what each agent always loads, and fail when it is over budget (the default)")
    .argument("[paths...]", 'files, folders and globs: measure only these, as the agent "custom"')
    .addOption(agentFlag())
    .addOption(modelFlag())
    .addOption(budgetFlag())
    .addOption(topFlag())
    .addOption(userFlag())
    .addOption(configFlag())
    .addOption(strictFlag())
    .addOption(formatFlag(Object.keys(FORMATS)))
    .option("--sections", "also rank the sections of each file, and the tools of each MCP server")
    .option("--for <file>", "also say what working on this file adds (repeatable)", repeated)
    .option("--plugin <dir>", "measure only what installing this plugin, or each plugin of this marketplace, would add")
    .option("--verbose", "also say how each agent's tokens are counted, and how much of its window is left")
    .option("--search-all", "search every subfolder for conditional files, however large the repository")
    .action(
      (paths: string[], { format, top, verbose, ...flags }: MeasureFlags & FormatFlags & { verbose?: boolean }) => {
        hintAtCommand(program, cli, paths[0]);
        const sectionsWhenOver = format === "text" || format === "markdown";
        const isDigest = format === "text" && top !== Infinity;
        const result = cli.analysis({ ...flags, paths, sectionsWhenOver, isDigest }).result();
        cli.print(FORMATS[format].audit(result, { top, verbose, sections: flags.sections, colors: cli.colors }));
        sayWhatIsMissing(cli, result.reports, flags);
        if (format === "text" && paths.length > 0) hintAtAgent(cli, result.reports[0]);
        cli.exitCode = exitCodeOf(result.reports, flags.strict);
      },
    );
}

/** A command that is mistyped arrives here as a PATH. */
function hintAtCommand(program: Command, cli: Cli, path: string | undefined): void {
  const meant = program.commands.find((command) => path !== undefined && distance(path, command.name()) <= 2);
  if (!meant || cli.machine.files.stat(`${cli.cwd}/${path ?? ""}`)) return;
  cli.say(`Did you mean "token-budget ${meant.name()}"?`);
}

/** A PATH is counted as plain text, which is not what an agent makes of a file of its own. */
function hintAtAgent(cli: Cli, report: Report | undefined): void {
  for (const { path } of report?.entries ?? []) {
    const agent = AGENTS.find(({ ownFiles }) => ownFiles.some((own) => `/${path}/`.includes(`/${own}/`)));
    if (!agent || !report) continue;
    cli.say(
      `This counts ${path} as plain text, for ${report.model}. For ${agent.name}'s own figure, with its imports and caps, run "token-budget --agent ${agent.id}".`,
    );
    return;
  }
}
