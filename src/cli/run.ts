import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { ConfigError } from "../core/config/parse";
import { messageOf, TokenBudgetError } from "../core/errors";
import { Cli, type ExitCode, type ProcessLike } from "./cli";
import { COMMANDS } from "./commands/list";
import { printableLines } from "./printable";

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
    await programFor(cli).parseAsync(process.argv.slice(2), { from: "user" });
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
    .exitOverride()
    .configureOutput({
      writeOut: (text) => cli.print(text),
      writeErr: (text) => void cli.process.stderr.write(printableLines(text)),
    });
  for (const addCommand of COMMANDS) addCommand(program, cli);
  return program;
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
  const placed = error instanceof Error && error.cause instanceof ConfigError ? error.cause : error;
  if (placed instanceof ConfigError) {
    return placed.problems.map(
      ({ file, line, column, message }) => `error: ${file ?? ""}:${line}:${column}: ${message}`,
    );
  }
  if (error instanceof TokenBudgetError) return [`error: ${error.message}`];
  const trace = (error instanceof Error && error.stack) || messageOf(error);
  return ["error: This is a fault in token-budget itself. Please report it, with these lines:", ...trace.split("\n")];
}
