import { TokenBudgetError } from "../base/errors";
import type { Cli } from "./cli";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The programs that `work` starts are in process groups of their own, so Ctrl+C reaches them only through this. */
export async function untilInterrupted<Result>(
  cli: Cli,
  whenStopped: string,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const stop = (): void => controller.abort(new TokenBudgetError(whenStopped));
  for (const name of STOP_SIGNALS) cli.process.on?.(name, stop);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of STOP_SIGNALS) cli.process.off?.(name, stop);
  }
}
