import { CommanderError, type Command } from "commander";
import { text } from "node:stream/consumers";
import { editHookOf } from "../../agents/edit-hooks";
import { messageOf } from "../../base/errors";
import type { Cli } from "../cli";
import { eventOf } from "../hook/edited-context";
import { warningAfter } from "../hook/warning-after";

export function addHook(program: Command, cli: Cli): void {
  program
    .command("hook")
    .description("tell an agent when its edit nears the budget; it reads the event on stdin, and always exits 0")
    .requiredOption("--agent <id>", 'the client that runs it; "init --hooks" sets that up')
    // To a client, exit 2 means "block".
    .exitOverride(({ code, message }) => {
      throw new CommanderError(0, code, message);
    })
    .action(async ({ agent }: { agent: string }) => {
      try {
        const hook = editHookOf(agent);
        const { stdin } = cli.process;
        const event = eventOf(stdin && !stdin.isTTY ? await text(stdin) : "");
        // A broken config is for the editor and CI to report. A client would show it after every edit.
        const warning = hook.isForeign?.(event)
          ? undefined
          : await warningAfter(cli, hook, event).catch(() => undefined);
        if (warning !== undefined) cli.print(`${JSON.stringify(hook.answer(warning))}\n`);
      } catch (error) {
        cli.say(`error: ${messageOf(error)}`);
      }
    });
}
