import { TokenBudgetError } from "../../base/errors";

/** `step` counts from 1. It is absent for a fault of the whole plan. */
export interface PlanFault {
  readonly step?: number;
  readonly reason: string;
}

/** Its message has a line for each fault. */
export class PlanError extends TokenBudgetError {
  override name = "PlanError";

  constructor(readonly faults: readonly PlanFault[]) {
    const reasons = faults.map(({ step, reason }) => `${step === undefined ? "" : `Step ${step}: `}${reason}`);
    super(["The plan is refused, and no file was changed.", ...reasons].join("\n"));
  }
}

/** Why one step cannot be taken, in words that its author can act on. */
export class Refusal extends TokenBudgetError {}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}
