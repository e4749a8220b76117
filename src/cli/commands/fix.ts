import { Option, type Command } from "commander";
import { exitCodeOf } from "../../audit/audit";
import { TokenBudgetError } from "../../base/errors";
import { isWithin } from "../../files/paths";
import type { Cli } from "../cli";
import {
  agentFlag,
  budgetFlag,
  configFlag,
  formatFlag,
  modelFlag,
  userFlag,
  repeated,
  type MeasureFlags,
} from "../flags";
import { fixAsJson, fixAsText } from "../formats/fix";
import { patchOf } from "../formats/patch";
import { sayWhatIsMissing } from "../missing";
import { checkWritable, writePlan } from "../write-plan";

interface FixFlags extends MeasureFlags {
  readonly to?: string;
  readonly only?: string[];
  readonly skip?: string[];
  readonly patch?: boolean;
  readonly apply?: boolean;
  readonly allowDirty?: boolean;
  readonly format: "text" | "json";
}

export function addFix(program: Command, cli: Cli): void {
  program
    .command("fix")
    .description("plan the edits that get under budget without losing text, and apply them")
    .addOption(budgetFlag("--to <budget>", "the target, in place of each agent's budget"))
    .option("--only <id>", "take exactly this step; repeat for more", repeated)
    .option("--skip <id>", "plan without this step; repeat for more", repeated)
    .addOption(new Option("--patch", "print a diff that git apply takes").conflicts(["apply", "format"]))
    .option("--apply", "write all the steps, or none")
    .option("--allow-dirty", "with --apply: also edit files that git could not restore")
    .addOption(agentFlag())
    .addOption(modelFlag())
    .addOption(userFlag())
    .addOption(configFlag())
    .addOption(formatFlag(["text", "json"]))
    .action(async ({ to, only, skip, agent, patch, apply, allowDirty, format, ...flags }: FixFlags) => {
      if (allowDirty && !apply) throw new TokenBudgetError("--allow-dirty does nothing without --apply. Add that too.");
      const analysis = cli.analysis(flags);
      const plan = analysis.planFixes({ to, only, skip, agent, personal: flags.user });
      const { root } = analysis.workspace;
      const measured = agent === undefined ? analysis : analysis.fork(new Map(), { agent });
      const reports = measured.measure().measurements.map(({ report }) => report);
      sayWhatIsMissing(cli, reports);
      const isIncomplete = exitCodeOf(reports) === 2;

      if (apply && isIncomplete)
        throw new TokenBudgetError("No file was changed, since not everything could be measured.");
      await checkWritable(cli, analysis.workspace, plan, { patch, apply, allowDirty });
      if (apply) await writePlan(analysis.workspace, plan);
      const result = { ...plan, applied: apply === true && plan.steps.length > 0 };
      if (patch) cli.printContext(patchOf(plan.files, root));
      else cli.print(format === "json" ? fixAsJson(result) : fixAsText(result, cli.colors));
      if (patch && plan.files.some(({ path }) => !isWithin(cli.cwd, path)))
        cli.say(`Run git apply in ${root}. Here it would skip the files outside this folder.`);
      cli.exitCode = isIncomplete ? 2 : plan.reached ? 0 : 1;
    });
}
