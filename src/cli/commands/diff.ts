import type { Command } from "commander";
import { diffExitCodeOf } from "../../features/diff/diff";
import type { Cli } from "../cli";
import { diffWith } from "../diff-with";
import {
  agentFlag,
  budgetFlag,
  configFlag,
  formatFlag,
  maxIncreaseFrom,
  modelFlag,
  strictFlag,
  topFlag,
  userFlag,
  type MeasureFlags,
} from "../flags";
import { FORMATS, type FormatFlags } from "../formats/list";
import { sayWhatIsMissing } from "../missing";

type DiffFlags = MeasureFlags & FormatFlags & { readonly maxIncrease?: number };

export function addDiff(program: Command, cli: Cli): void {
  program
    .command("diff")
    .description("show the change in each agent's total since a git revision, and where removed text went")
    .argument("<ref>", "the branch, tag or commit to compare the work tree with, from their merge base")
    .option(
      "--max-increase <tokens>",
      "fail on more growth than this, and on growth that ends over a budget that is set; shrinking passes",
      maxIncreaseFrom,
    )
    .addOption(agentFlag())
    .addOption(modelFlag())
    .addOption(budgetFlag())
    .addOption(topFlag())
    .addOption(userFlag())
    .addOption(configFlag())
    .addOption(
      strictFlag(
        ", on new context that cannot be counted, on a new error, and on what the config of <ref> would not let pass",
      ),
    )
    .addOption(formatFlag(Object.keys(FORMATS)))
    .action(async (ref: string, { format, top, maxIncrease, ...flags }: DiffFlags) => {
      const result = await diffWith(cli, cli.analysis(flags), ref, { maxIncrease });
      cli.print(FORMATS[format].diff(result, { top, colors: cli.colors }));
      sayWhatIsMissing(cli, result.reports);
      cli.exitCode = diffExitCodeOf(result);
    });
}
