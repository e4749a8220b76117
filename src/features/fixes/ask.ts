// Asking a model for a plan, in the CLI and in the editor alike. How the model is reached is the caller's part.
import { titleOf } from "../../audit/labels";
import { TokenBudgetError } from "../../base/errors";
import { sum } from "../../base/lists";
import { grouped, plural } from "../../base/text/numbers";
import type { FixPlan } from "./fix-plan";
import { PlanError, type PlanFault } from "./plan-error";
import { planIn } from "./read-plan";

/** The first, and two corrections. */
export const MOST_ANSWERS = 3;
export const ANSWER_SECONDS = 600;
/** Of an answer and of its faults, where they are handed back. */
const [LONGEST_QUOTE, MOST_FAULTS] = [50_000, 30];

export interface Asking {
  readonly prompt: string;
  /** Each question stands alone, so no session has to be kept. */
  ask(question: string, number: number): Promise<string>;
  /** It throws a `PlanError` for a bad plan. */
  measure(plan: unknown): FixPlan | Promise<FixPlan>;
  /** What became of an answer that is not the end of it. */
  tell(news: string): void;
  readonly signal: AbortSignal;
}

/** The first plan that reaches the target, else the one that gets closest. It throws when no answer holds a good plan. */
export async function askForPlan(asking: Asking): Promise<FixPlan> {
  const { prompt, signal } = asking;
  let best: FixPlan | undefined;
  let question = prompt;
  for (let number = 1; ; number++) {
    const answer = await asking.ask(question, number).catch((error: unknown) => {
      signal.throwIfAborted();
      if (!best || !(error instanceof TokenBudgetError)) throw error;
      asking.tell(`${error.message} Its earlier plan is kept.`);
      return best;
    });
    if (typeof answer !== "string") return answer;
    const result = await measured(asking, answer);
    signal.throwIfAborted();
    const isRefused = result instanceof PlanError;
    if (!isRefused && (!best || shortfallOf(result) < shortfallOf(best))) best = result;
    if (best && (best.reached || number === MOST_ANSWERS)) return best;
    if (isRefused && number === MOST_ANSWERS) {
      const lead = { reason: `None of ${MOST_ANSWERS} answers held a plan that can be carried out. In the last:` };
      throw new PlanError([lead, ...result.faults.slice(0, MOST_FAULTS)]);
    }
    asking.tell(
      isRefused
        ? `Its answer has ${plural(result.faults.length, "fault")}, so it is asked again. ${faultLine(result.faults[0])}`
        : `Its plan is ${plural(shortfallOf(result), "token")} short, so it is asked again.`,
    );
    question = [
      prompt,
      `# Your last answer\n\n${answer.slice(-LONGEST_QUOTE).toWellFormed()}\n`,
      `# What to correct\n\n${(isRefused ? refusalLines(result) : shortfallLines(result)).join("\n")}\n`,
      "Reply with the whole corrected plan, as JSON alone. Ids still name the text as it is above.\n",
    ].join("\n");
  }
}

async function measured(asking: Asking, answer: string): Promise<FixPlan | PlanError> {
  try {
    return await asking.measure(planIn(answer) ?? null);
  } catch (error) {
    if (error instanceof PlanError) return error;
    throw error;
  }
}

function shortfallOf({ totals }: FixPlan): number {
  return Math.max(0, ...totals.map(({ after, target }) => after - target));
}

function faultLine({ step, reason }: PlanFault = { reason: "" }): string {
  return step === undefined ? reason : `Step ${step}: ${reason}`;
}

function refusalLines({ faults }: PlanError): string[] {
  return ["The plan was refused.", ...faults.slice(0, MOST_FAULTS).map((fault) => `- ${faultLine(fault)}`)];
}

function shortfallLines({ totals, steps }: FixPlan): string[] {
  const lines = totals
    .filter(({ after, target }) => after > target)
    .map((total) => {
      const savings = steps.map(({ changes }) =>
        sum(
          changes.filter(({ agent, cwd }) => agent === total.agent && cwd === total.cwd).map(({ change }) => -change),
        ),
      );
      const saved = savings.map((saving, at) => ` Step ${at + 1} saves ${grouped(saving)}.`).join("");
      return `- ${titleOf(total)} is still sent ${grouped(total.after)} tokens. Take out ${grouped(total.after - total.target)} more.${saved}`;
    });
  return ["The plan is valid, but it was measured and does not reach the target.", ...lines];
}
