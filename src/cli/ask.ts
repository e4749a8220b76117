// `fix --ask`: the user's own agent chooses the steps.
import type { Headless } from "../agents/shared/headless";
import type { Analysis } from "../analysis";
import { TokenBudgetError } from "../base/errors";
import { ANSWER_SECONDS, askForPlan, MOST_ANSWERS } from "../features/fixes/ask";
import type { FixPlan, FixPlanRequest } from "../features/fixes/fix-plan";
import { questionFor } from "../features/fixes/question";
import { askClient, programOf } from "../node/ask-client";
import type { Cli } from "./cli";
import { untilInterrupted } from "./interrupt";

/** How often a log that is no terminal is told that the wait goes on. */
const QUIET_SECONDS = 30;

export function planFrom(
  client: Headless,
  cli: Cli,
  analysis: Analysis,
  request: Pick<FixPlanRequest, "to" | "by" | "agent">,
  seconds = ANSWER_SECONDS,
): Promise<FixPlan> {
  const { name, program, alsoSends } = client;
  const { env } = cli.process;
  if (!programOf(client, env)) {
    throw new TokenBudgetError(
      `${name} was not found: there is no "${program}" on the PATH. Install it, or give what "fix --prompt" prints to any model, and its answer to "fix --plan".`,
    );
  }
  const { prompt, contents } = questionFor(analysis, request);
  cli.say(`${name} will be sent ${contents}. "fix --prompt" prints it all.`);
  if (alsoSends) cli.say(`It adds your ${alsoSends} by itself, if you have one.`);
  cli.say(
    `It runs on your account, with no tools, outside the project, for up to ${seconds} seconds an answer. Ctrl+C stops it.`,
  );
  return untilInterrupted(cli, `Stopped. ${name} is ended, and no file has changed.`, (signal) =>
    askForPlan({
      prompt,
      signal,
      ask: (question, number) =>
        withClock(cli, `Waiting for answer ${number} of at most ${MOST_ANSWERS}`, () =>
          askClient(client, question, { env, seconds, signal }),
        ),
      measure: (plan) => analysis.planFixes({ ...request, plan }),
      tell: (news) => cli.say(news),
    }),
  );
}

async function withClock<Result>(cli: Cli, label: string, work: () => Promise<Result>): Promise<Result> {
  const { stderr } = cli.process;
  let seconds = 0;
  const draw = (): void => {
    if (stderr.isTTY) stderr.write(`\r${label}: ${seconds} s`);
    else if (seconds % QUIET_SECONDS === 0) cli.say(seconds === 0 ? `${label}.` : `${label}: ${seconds} s`);
    seconds++;
  };
  draw();
  const timer = setInterval(draw, 1000);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    if (stderr.isTTY) stderr.write("\n");
  }
}
