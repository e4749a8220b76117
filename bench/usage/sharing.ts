// How well a step's billed growth is shared among its rows. That the parts add up to the bill proves nothing, so this
// takes the steps in which one row is nearly all of the growth: there the bill gives that row's true size.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Analysis } from "../../src/analysis";
import { sum } from "../../src/base/lists";
import { addedIn, divide, stepsOf, type Share } from "../../src/features/usage/growth";
import { sessionsOf } from "../../src/features/usage/sessions";
import { modelsOf } from "../../src/features/usage/weigher";
import { LogReader } from "../../src/node/logs/reader";
import { thisMachine } from "../../src/node/machine";
import { scratchFolder } from "../product/workspaces";
import { figure, type Options, type Row } from "../suite";

const NEARLY_ALL = 0.8;
/** In a smaller step, what the API puts around a row is too much of the growth. */
const LEAST_TOKENS = 200;

interface Known {
  /** Each has the estimate by its size. */
  readonly rows: readonly Share[];
  readonly billed: number;
}

const total = (rows: readonly Share[]): number => sum(rows.map(({ tokens }) => tokens));

export default function* sharing({ data }: Options): Iterable<Row> {
  if (data === undefined) throw new Error("This suite needs --data.");
  const scratch = scratchFolder();
  const analysis = new Analysis(thisMachine({ HOME: scratch }), { cwd: scratch });
  for (const name of ["long-logs", "session-logs"]) {
    execFileSync("tar", ["-xzf", join(data, `${name}.tar.gz`), "-C", scratch]);
    const logs = new LogReader(analysis, { log: `${name}/claude` }).search().logs;
    const sessions = sessionsOf(logs).map((session) => knownIn(stepsOf(session), modelsOf(analysis)));
    const errors = sessions.flat().map(({ rows, billed }) => total(rows) / billed - 1);
    yield { measure: `${name}: a row's size from its length alone`, result: spread(errors, "steps") };
    yield { measure: `${name}: two such steps shared as one`, result: spread(sessions.flatMap(pairErrors), "rows") };
    const unexplained = analysis
      .usage()(logs)
      .sessions.flatMap(({ detail, lastTokens }) => (detail && lastTokens ? detail.fill.unexplained / lastTokens : []));
    yield {
      measure: `${name}: the part of the last request that is not explained`,
      result: spread(unexplained, "logs"),
    };
  }
}

function knownIn(steps: ReturnType<typeof stepsOf>, models: ReturnType<typeof modelsOf>): Known[] {
  return steps.flatMap((step, at) => {
    const before = steps[at - 1]?.request;
    if (!before || !step.changes.every((change) => "characters" in change)) return [];
    const rows = addedIn(step, before, models);
    const billed = (step.request.input ?? 0) - (before.input ?? 0);
    const hasOneRow = rows.some(({ tokens }) => tokens >= total(rows) * NEARLY_ALL);
    return hasOneRow && billed >= LEAST_TOKENS ? { rows, billed } : [];
  });
}

/** Joins each step with the next, shares their growth as the product does, and holds each share against its own bill. */
function pairErrors(steps: readonly Known[]): number[] {
  return steps.slice(1).flatMap((step, at) => {
    const pair = [steps[at]!, step].map(({ rows, billed }) => ({ billed, rows: rows.map((row) => ({ ...row })) }));
    divide(
      sum(pair.map(({ billed }) => billed)),
      pair.flatMap(({ rows }) => rows),
    );
    return pair.map(({ rows, billed }) => total(rows) / billed - 1);
  });
}

function spread(errors: readonly number[], what: string): string {
  const sorted = errors.map(Math.abs).sort((a, b) => a - b);
  const at = (share: number): string => `${figure(100 * (sorted[Math.floor(sorted.length * share)] ?? NaN))}%`;
  return `median ${at(0.5)}, 90th percentile ${at(0.9)}, of ${sorted.length} ${what}`;
}
