import { InvalidArgumentError, Option, type Command } from "commander";
import { HEADLESS_CLIENTS } from "../../agents/headless";
import { exitCodeOf } from "../../audit/audit";
import { TokenBudgetError } from "../../base/errors";
import { ANSWER_SECONDS } from "../../features/fixes/ask";
import { BY_HELP, parseShare } from "../../features/fixes/goals";
import { isSwitchId } from "../../features/switches/switches";
import { isWithin } from "../../files/paths";
import type { Cli } from "../cli";
import {
  agentFlag,
  budgetFlag,
  configFlag,
  formatFlag,
  modelFlag,
  parseSeconds,
  userFlag,
  repeated,
  type MeasureFlags,
} from "../flags";
import { fixAsJson, fixAsText } from "../formats/fix";
import { patchOf } from "../formats/patch";
import { tightenOffer } from "../init/tighten-offer";
import { sayWhatIsMissing } from "../missing";
import { checkReplaceable, newPlanFile, readPlan, savePlan } from "../plan-file";
import { checkWritable, writePlan } from "../write-plan";

interface FixFlags extends MeasureFlags {
  readonly to?: string;
  readonly by?: string;
  readonly unsafe?: boolean;
  readonly prompt?: boolean;
  readonly ask?: string;
  readonly timeout?: number;
  readonly plan?: string;
  readonly out?: string;
  readonly only?: string[];
  readonly skip?: string[];
  readonly patch?: boolean;
  readonly apply?: boolean;
  readonly allowDirty?: boolean;
  readonly format: "text" | "json";
}

const NOT_WITH_PROMPT = ["unsafe", "plan", "out", "only", "skip", "patch", "apply", "user", "format"];
const NOT_WITH_ASK = ["unsafe", "prompt", "plan", "only", "skip", "apply", "user"];

export function addFix(program: Command, cli: Cli): void {
  program
    .command("fix")
    .description("plan the edits that get under budget without losing text, and apply them")
    .addOption(budgetFlag("--to <budget>", "the target, in place of each agent's budget"))
    .addOption(
      new Option("--by <percent>", "the target, as how far each agent's total is to fall: 30%")
        .argParser(share)
        .conflicts("to"),
    )
    .option("--unsafe", "also move text that may be an instruction")
    .addOption(
      new Option("--ask <agent>", "have your installed agent choose the steps, and save its plan")
        .choices(HEADLESS_CLIENTS.map(({ agent }) => agent))
        .conflicts(NOT_WITH_ASK),
    )
    .option("--timeout <seconds>", `with --ask: how long an answer may take (default: ${ANSWER_SECONDS})`, parseSeconds)
    .addOption(new Option("--prompt", "print what to ask a model, so that it writes a plan").conflicts(NOT_WITH_PROMPT))
    .option("--plan <file>", "measure this plan in place of the built-in one")
    .option("--out <file>", "save the plan, to edit or to apply later")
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
    .action((flags: FixFlags) => fix(cli, flags));
}

async function fix(cli: Cli, flags: FixFlags): Promise<void> {
  const {
    to,
    by,
    unsafe,
    prompt,
    ask,
    timeout,
    plan: file,
    out,
    only,
    skip,
    agent,
    patch,
    apply,
    allowDirty,
    format,
    ...options
  } = flags;
  if (allowDirty && !apply) throw new TokenBudgetError("--allow-dirty does nothing without --apply. Add that too.");
  if (timeout && !ask) throw new TokenBudgetError("--timeout does nothing without --ask. Add that too.");
  if (out !== undefined && only?.some(isSwitchId))
    throw new TokenBudgetError("A plan cannot hold a switch, so --out cannot save one. Use --apply.");
  const analysis = cli.analysis(options);
  const measured = agent === undefined ? analysis : analysis.fork(new Map(), { agent });
  const reports = measured.measure().measurements.map(({ report }) => report);
  sayWhatIsMissing(cli, reports);
  const isIncomplete = exitCodeOf(reports) === 2;
  if (prompt) {
    cli.printContext(analysis.fixPrompt({ to, by, agent }));
    cli.exitCode = isIncomplete ? 2 : 0;
    return;
  }

  // An answer costs money, so --ask first measures an empty plan: the target may be reached already.
  const client = HEADLESS_CLIENTS.find((one) => one.agent === ask);
  const given = client ? { schemaVersion: 1, steps: [] } : file === undefined ? undefined : await readPlan(cli, file);
  let plan = analysis.planFixes({ to, by, unsafe, plan: given, only, skip, agent, personal: options.user });
  if (out !== undefined) await checkReplaceable(cli, out);
  if (client && !plan.reached) {
    const { planFrom } = await import("../ask");
    plan = await planFrom(client, cli, analysis, { to, by, agent }, timeout);
  }
  const savedAs = out ?? (client && plan.steps.length > 0 ? newPlanFile(cli) : undefined);
  if (apply && isIncomplete) throw new TokenBudgetError("No file was changed, since not everything could be measured.");
  if (savedAs !== undefined) await savePlan(cli, savedAs, plan.plan);
  await checkWritable(cli, analysis.measure(), plan, { patch, apply, allowDirty });
  if (apply) {
    for (const { title } of plan.steps.filter((step) => step.isForEveryProject)) cli.say(`${title}.`);
    await writePlan(analysis.workspace, plan);
  }

  const { root } = analysis.workspace;
  const result = { ...plan, applied: apply === true && plan.steps.length > 0 };
  const isSafeOnly = !unsafe && !only && given === undefined;
  if (patch) cli.printContext(patchOf(plan.files, root));
  else cli.print(format === "json" ? fixAsJson(result) : fixAsText(result, cli.colors, { isSafeOnly, savedAs }));
  if (result.applied && plan.plan.steps.length > 0 && format === "text") cli.print(tightenOffer(cli, options.config));
  if (client && savedAs !== undefined && (patch || format === "json")) cli.say(`The plan is in ${savedAs}.`);
  if (patch && plan.files.some(({ path }) => !isWithin(cli.cwd, path)))
    cli.say(`Run git apply in ${root}. Here it would skip the files outside this folder.`);
  if (patch && isSafeOnly && !plan.reached)
    cli.say("The safe steps do not reach the target. Add --unsafe, or use --ask AGENT.");
  cli.exitCode = isIncomplete ? 2 : plan.reached ? 0 : 1;
}

function share(typed: string): string {
  if (parseShare(typed) === undefined) throw new InvalidArgumentError(`It must be ${BY_HELP}.`);
  return typed;
}
