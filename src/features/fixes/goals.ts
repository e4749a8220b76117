// What a request wants for each report.
import { agentById } from "../../agents/registry";
import type { Auditor } from "../../audit/auditor";
import type { Measurement } from "../../audit/measurement";
import { TokenBudgetError } from "../../base/errors";
import { Choices } from "../../config/choices";
import type { FixPlanRequest } from "./fix-plan";
import { contextOf, type Context } from "./context";
import { totalOf } from "./execute";

export const BY_HELP = 'a share of the total from 1% to 99%, such as "30%"';

export interface Goal {
  /** As it is before any step. */
  readonly measurement: Measurement;
  readonly target: number;
  /** False for an agent that was not asked about. It is only kept from harm. */
  readonly isPursued: boolean;
}

/** From 0 to 1. Undefined for anything but 30, "30" or "30%". */
export function parseShare(typed: number | string): number | undefined {
  const percent = Number(/^\s*(\d+(?:\.\d+)?) ?%?\s*$/.exec(String(typed))?.[1]);
  return percent >= 1 && percent < 100 ? percent / 100 : undefined;
}

/** An edit for one agent reaches every agent that reads the same files, so the context has them all. */
export function goalsFor(given: Auditor, request: FixPlanRequest): { context: Context; goals: Goal[] } {
  const { to, by, agent = given.options.agent, personal = false } = request;
  const share = by === undefined ? undefined : parseShare(by);
  if (by !== undefined && (share === undefined || to !== undefined))
    throw new TokenBudgetError(share ? 'Give "to" or "by", and not both.' : `"by" must be ${BY_HELP}.`);

  const { user, extraAgents = [] } = given.options;
  const others = {
    agent: undefined,
    extraAgents: [...extraAgents, ...(agent === undefined ? [] : [agentById(agent).id])],
    user: user || personal,
  };
  const context = contextOf(agent === undefined && (user || !personal) ? given : given.fork(new Map(), others));
  const goals = context.audit.measurements.map((measurement): Goal => {
    const isPursued = agent === undefined || measurement.agent === agentById(agent);
    const options = { ...context.auditor.options, ...(isPursued && to !== undefined && { budget: to }) };
    const { budget } = new Choices(context.audit.workspace, options, measurement.agent.id).limits(measurement.model);
    const target = isPursued && share ? Math.floor(totalOf(measurement.report, personal) * (1 - share) + 1e-6) : budget;
    return { measurement, target, isPursued };
  });
  return { context, goals };
}
