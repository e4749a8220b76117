import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { configErrorIn } from "../config/parse";
import { messageOf, TokenBudgetError } from "../base/errors";
import { printableLines } from "../base/text/printable";
import { PlanError } from "../features/fixes/plan-error";
import { Cli, type ExitCode, type ProcessLike } from "./cli";
import { COMMANDS } from "./commands/list";

const EXIT_CODES = `
Exit codes:
  0  within budget
  1  over budget, or a finding of severity "error"
  2  could not measure`;

/** The whole CLI. It never throws, and never ends the process. */
export async function run(process: ProcessLike): Promise<ExitCode> {
  const cli = new Cli(process);
  watchOutput(cli);
  try {
    const program = programFor(cli);
    await program.parseAsync(commandFirst(program, process.argv.slice(2)), { from: "user" });
    return cli.exitCode;
  } catch (error) {
    // Commander has printed its own message, or the help.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    for (const line of linesOf(error)) cli.say(line);
    return 2;
  }
}

function programFor(cli: Cli): Command {
  const program = new Command("token-budget")
    .description("Measure the context that coding agents load on every request, and hold it to a budget.")
    .version(version)
    .addHelpText("after", ({ command }) => `\n${defaultFlagsOf(command)}\n${EXIT_CODES}`)
    .showHelpAfterError('"token-budget help COMMAND" lists what a command takes.')
    .exitOverride()
    .configureOutput({
      writeOut: (text) => cli.print(text),
      writeErr: (text) => void cli.process.stderr.write(printableLines(text)),
    });
  for (const addCommand of COMMANDS) addCommand(program, cli);
  return program;
}

/** Commander would take a command that follows a flag for one of the default command's PATHs. */
function commandFirst(program: Command, args: readonly string[]): readonly string[] {
  const { commands } = program;
  const takesValue = (flag?: string): boolean =>
    commands.some(({ options }) => options.some(({ long, required }) => required && long === flag));
  const at = args.findIndex((arg, index) => arg === "--" || !(arg.startsWith("-") || takesValue(args[index - 1])));
  const command = commands.find((candidate) => candidate.name() === args[at]);
  if (!command) return args;
  const end = at + (command.commands.length > 0 ? 2 : 1);
  return [...args.slice(at, end), ...args.slice(0, at), ...args.slice(end)];
}

/** Most people type no command, so the main help has to show the flags of the default one. */
function defaultFlagsOf(program: Command): string {
  const help = program.commands.find((command) => command.name() === "audit")?.helpInformation() ?? "";
  return `Options of audit ("token-budget help COMMAND" lists another's):${help.split("Options:")[1]?.trimEnd() ?? ""}`;
}

/** A reader that leaves early, as `head` does, is no fault. A full disk is. */
function watchOutput(cli: Cli): void {
  cli.process.stderr.on?.("error", () => undefined);
  cli.process.stdout.on?.("error", (error) => {
    if (error.code === "EPIPE") return;
    cli.say(`error: Could not write the result: ${error.message}`);
    cli.process.exitCode = 2;
  });
}

function linesOf(error: unknown): string[] {
  const placed = configErrorIn(error);
  if (placed) {
    return placed.problems.map(
      ({ file, line, column, message }) => `error: ${file ?? ""}:${line}:${column}: ${message}`,
    );
  }
  if (error instanceof PlanError) return `error: ${error.message}`.split("\n");
  if (error instanceof TokenBudgetError) return [`error: ${error.message}`];
  const trace = (error instanceof Error && error.stack) || messageOf(error);
  return ["error: This is a fault in token-budget itself. Please report it, with these lines:", ...trace.split("\n")];
}
