import { Option, type Command } from "commander";
import { writeFile } from "node:fs/promises";
import { messageOf, TokenBudgetError } from "../../base/errors";
import { grouped, labelled } from "../../base/text/numbers";
import { printable } from "../../base/text/printable";
import { DEFAULT_BUDGET } from "../../config/budget";
import { CONFIG_FILE } from "../../config/file-name";
import { hookInstalls } from "../../features/hook/install";
import { budgetAbove } from "../../features/ratchet/headroom";
import { heaviestOfEach, tighteningOf } from "../../features/ratchet/ratchet";
import { loweringsOf, tightened, warnAtAdviceOf } from "../../features/ratchet/tightening";
import { childOf, displayPath } from "../../files/paths";
import type { Cli } from "../cli";
import { budgetFlag, configFlag, formatFlag, type MeasureFlags } from "../flags";
import { jsonOf } from "../formats/json";
import { linesOfCheck, runCheck } from "../init/check";
import { starterConfig, type Budgets } from "../init/starter-config";
import { writePlan } from "../write-plan";

interface InitFlags extends Pick<MeasureFlags, "agent" | "model" | "budget" | "config"> {
  readonly tighten?: boolean;
  readonly hooks?: boolean;
  readonly format: "text" | "json";
}

/** What one part of `init` did, for people and for programs. */
interface Done {
  readonly lines: readonly string[];
  readonly json: object;
}

export function addInit(program: Command, cli: Cli): void {
  program
    .command("init")
    .description(`write a ${CONFIG_FILE} here, with a budget a little above each agent's total`)
    .addOption(
      new Option("--tighten", "lower the budgets of the existing config to a little above today's totals").conflicts([
        "model",
        "budget",
      ]),
    )
    .option("--hooks", "install the hook that tells an agent when its edit nears the budget")
    .option("--agent <id>", "only this agent; a new config makes it the only active one")
    .option("--model <id>", "pin this model in place of each agent's own")
    .addOption(budgetFlag())
    .addOption(configFlag())
    .addOption(formatFlag(["text", "json"]))
    .action(async ({ format, tighten, hooks, ...flags }: InitFlags) => {
      if (flags.config !== undefined && !tighten)
        throw new TokenBudgetError("--config is for --tighten. Add that too.");
      const onlyHooks = hooks && !flags.model && !flags.budget && cli.analysis().workspace.configDocument;
      const isNew = !tighten && !onlyHooks;
      if (isNew && cli.machine.files.stat(childOf(cli.cwd, CONFIG_FILE))) {
        throw new TokenBudgetError(
          `${CONFIG_FILE} exists already, and is left as it is. Edit it, or lower its budgets with --tighten.`,
        );
      }
      // A bad flag or config is found before anything is written.
      cli.analysis(flags).measure();
      const done = [
        ...(tighten ? [await tightenConfig(cli, flags)] : []),
        ...(hooks ? [await installHooks(cli, flags)] : []),
        ...(isNew ? [await writeConfig(cli, flags)] : []),
      ];
      const check = await runCheck(cli, flags.config);
      const again =
        isNew && check.exitCode === 2 && flags.budget === undefined
          ? [
              `The budgets leave out what was not measured. Once that is fixed, delete ${CONFIG_FILE} and run init again.`,
            ]
          : [];
      const lines = [...done.flatMap((part) => part.lines), ...linesOfCheck(check), ...again];
      cli.print(
        format === "json"
          ? jsonOf({ ...done.reduce((all, { json }) => ({ ...all, ...json }), { schemaVersion: 1 }), check })
          : lines.map((line) => `${printable(line)}\n`).join(""),
      );
    });
}

async function writeConfig(cli: Cli, flags: MeasureFlags): Promise<Done> {
  const analysis = cli.analysis(flags);
  const { cwd, configDocument: above } = analysis.workspace;
  const path = childOf(cwd, CONFIG_FILE);
  if (above) cli.say(`In this folder, the new config replaces ${above.path}.`);
  // Configs do not inherit, so the models are those that apply under an empty one.
  const { measurements } = analysis.fork(new Map([[path, new Uint8Array()]])).measure();
  const reports = heaviestOfEach(measurements).map(({ report }) => report);
  const loading = flags.budget === undefined ? reports.filter(({ total }) => total > 0) : [];
  const budgets: Budgets = Object.fromEntries(loading.map(({ agent, total }) => [agent, budgetAbove(total)]));

  // "wx" fails if the file has appeared since, and follows no link.
  await writeFile(path, starterConfig(reports, budgets, flags), { flag: "wx" }).catch((error: unknown) => {
    throw new TokenBudgetError(`Could not write ${CONFIG_FILE}: ${messageOf(error)}.`);
  });
  const heavy = loading.filter(({ total }) => total > DEFAULT_BUDGET).map(({ name }) => name);
  const wayDown = `Already over the default budget of ${grouped(DEFAULT_BUDGET)}: ${heavy.join(", ")}. "token-budget fix --to ${DEFAULT_BUDGET}" plans the way down.`;
  const lines = [
    `Wrote ${CONFIG_FILE}. Commit it, so that the editor and CI use the same numbers.`,
    ...cli
      .analysis()
      .measure()
      .measurements.map(
        ({ report: { name, model, total, counter, budget } }) =>
          `  ${name}: ${model}, now ${labelled(total, counter.kind)} of ${grouped(budget)} tokens`,
      ),
    ...(heavy.length > 0 ? [wayDown] : []),
  ];
  const models = Object.fromEntries(reports.map(({ agent, model }) => [agent, model]));
  return { lines, json: { path: CONFIG_FILE, models, budgets } };
}

async function tightenConfig(cli: Cli, flags: MeasureFlags): Promise<Done> {
  const analysis = cli.analysis(flags);
  const { workspace } = analysis;
  if (!workspace.configDocument) {
    throw new TokenBudgetError(`There is no ${CONFIG_FILE} to tighten. Run "token-budget init" to write one.`);
  }
  const { realPath, text, hasBom } = workspace.configDocument;
  const path = displayPath(workspace.configDocument.path, workspace.root, workspace.home);
  const tightening = tighteningOf(analysis);
  const json = { path, budgets: Object.fromEntries(tightening.lowered.map(({ agent, after }) => [agent, after])) };
  if (tightening.lowered.length === 0) return { lines: [`No budget in ${path} has room to be lowered.`], json };

  const file = { path: realPath, before: text, after: tightened(text, tightening), hasBom };
  await writePlan(workspace, { files: [file], edit: {} });
  const lines = [`Lowered the budget of ${loweringsOf(tightening)}. Commit ${path}.`, warnAtAdviceOf(tightening)];
  return { lines: lines.filter(Boolean), json };
}

async function installHooks(cli: Cli, { agent }: MeasureFlags): Promise<Done> {
  const analysis = cli.analysis();
  const installs = hookInstalls(analysis, agent);
  const files = installs.flatMap(({ file }) => file ?? []);
  await writePlan(analysis.workspace, { files, edit: {} });
  const lines = [
    "The hook tells an agent when its edit nears the budget. Commit these, so that the team gets it:",
    ...installs.map(
      ({ name, path, file, note }) => `  ${name}: ${path}${file ? "" : " (had it already)"}${note ? `. ${note}` : ""}`,
    ),
  ];
  return { lines, json: { hooks: Object.fromEntries(installs.map((install) => [install.agent, install.path])) } };
}
