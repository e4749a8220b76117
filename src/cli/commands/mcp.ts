import type { Command } from "commander";
import { TokenBudgetError } from "../../base/errors";
import type { Plan } from "../../features/snapshots/plan";
import type { SnapshotResult } from "../../features/snapshots/wording";
import { printable } from "../../base/text/printable";
import type * as McpBundle from "../../node/mcp/bundle";
import type { Cli } from "../cli";
import { configFlag, formatFlag, parseSeconds } from "../flags";
import { jsonOf } from "../formats/json";
import { untilInterrupted } from "../interrupt";

interface SnapshotFlags {
  readonly yes?: boolean;
  readonly agent?: string;
  readonly config?: string;
  readonly timeout?: number;
  readonly format: string;
}

export function addMcp(program: Command, cli: Cli): void {
  program
    .command("mcp")
    .description("measure MCP servers, which means starting them: mcp snapshot")
    .command("snapshot")
    .description("ask the MCP servers in the agents' configs for their tools, and keep the answers in a file to commit")
    .option("-y, --yes", "start and contact the servers without asking")
    .option("--agent <id>", "only this agent's servers")
    .option("--timeout <seconds>", "how long each server may take (default: 30)", parseSeconds)
    .addOption(configFlag())
    .addOption(formatFlag(["text", "json"]))
    .action(async (flags: SnapshotFlags) => {
      const mcp = await import("../../node/mcp/bundle");
      await snapshot(mcp, cli, flags).catch((error: unknown) => {
        throw error instanceof mcp.TokenBudgetError ? new TokenBudgetError(error.message) : error;
      });
    });
}

async function snapshot(mcp: typeof McpBundle, cli: Cli, flags: SnapshotFlags): Promise<void> {
  const plan = cli.analysis({ agent: flags.agent, config: flags.config }).planSnapshot();
  for (const warning of plan.warnings) cli.say(`warning: ${warning}`);
  for (const line of [...plan.skipped.map(mcp.skippedLine), ...mcp.planLines(plan)]) cli.say(line);

  let result: SnapshotResult = { outcomes: [], written: [] };
  if (plan.targets.length > 0) {
    if (!flags.yes) await confirm(cli);
    const timeoutMs = flags.timeout && Math.ceil(flags.timeout * 1000);
    result = await untilInterrupted(cli, "Stopped. The servers are ended, and no file has changed.", (signal) =>
      mcp.takeSnapshot(plan, { timeoutMs, signal }),
    );
  }

  const isEmpty = plan.targets.length + plan.skipped.length === 0;
  const lines = isEmpty
    ? [mcp.NO_SERVERS]
    : [...result.outcomes.map(mcp.outcomeLine), ...mcp.writtenLines(result, plan)];
  cli.print(flags.format === "json" ? jsonOf(dataOf(plan, result)) : `${lines.map(printable).join("\n")}\n`);
  const hasFailed = result.outcomes.some((outcome) => "failure" in outcome);
  cli.exitCode = hasFailed || plan.skipped.some(({ isFailure }) => isFailure) ? 2 : 0;
}

async function confirm(cli: Cli): Promise<void> {
  const { stdin, stderr } = cli.process;
  if (!stdin?.isTTY) {
    throw new TokenBudgetError(
      'Nothing was started, since there is no terminal to ask in. If you trust the servers above, run "token-budget mcp snapshot --yes".',
    );
  }
  stderr.write("Start or contact these servers? Programs run with your rights. [y/N] ");
  const { createInterface } = await import("node:readline");
  const lines = createInterface({ input: stdin });
  const answer = await new Promise<string>((resolve) => lines.once("line", resolve).once("close", () => resolve("")));
  lines.close();
  if (!/^y(?:es)?$/i.test(answer.trim())) throw new TokenBudgetError("Nothing was started.");
}

function dataOf({ skipped }: Plan, { outcomes, written }: SnapshotResult): object {
  const servers = outcomes.map((outcome) => ({
    name: outcome.target.name,
    configs: outcome.target.configs.map(({ path, scope }) => ({ path, scope })),
    ...("offer" in outcome
      ? { tools: outcome.offer.tools.length }
      : { failure: outcome.failure, keepsEarlier: outcome.keepsEarlier }),
  }));
  return {
    schemaVersion: 1,
    servers,
    skipped: skipped.map(({ name, path, reason }) => ({ name, path, reason })),
    written: written.map(({ path }) => path),
  };
}
