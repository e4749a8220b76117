// A plan under review. Its steps are ticked and edited while its files may change, and one bad step spoils no other.
import type { Auditor } from "../../audit/auditor";
import type { Changes } from "../../files/overlay";
import { sendersOf } from "./context";
import { orRefusal } from "./execute";
import type { FixPlan, FixPlanRequest, FixStep } from "./fix-plan";
import { follower } from "./follow";
import { goalsFor } from "./goals";
import type { PlanStep } from "./plan";
import { PlanError, Refusal, type PlanFault } from "./plan-error";
import { planFixes } from "./plan-fixes";

/** What a plan was made for. Plain data. */
export interface Basis {
  readonly target: Pick<FixPlanRequest, "to" | "agent">;
  /** The files whose text its ids name, as they were then. */
  readonly files: Changes;
}

export interface TickedStep {
  readonly step: PlanStep;
  readonly isTicked: boolean;
}

export interface ReviewedStep {
  /** An unticked step is measured after the ticked ones. */
  readonly measured?: FixStep;
  /** Why it cannot be taken. */
  readonly fault?: string;
  readonly isChanged?: boolean;
}

export interface Reviewed {
  /** Of the ticked steps that can be taken. */
  readonly plan: FixPlan;
  /** In the order that they were given. */
  readonly steps: readonly ReviewedStep[];
}

export function basisFor(auditor: Auditor, target: Basis["target"]): Basis {
  const { context } = goalsFor(auditor, target);
  const sent = [...context.loads.keys()].filter((source) => sendersOf(context, source).length > 0);
  return { target, files: new Map(sent.map(({ path, document }) => [path, document.bytes])) };
}

/** A model's answer, measured against the files that it was shown. */
export function planOrFaults(auditor: Auditor, basis: Basis, plan: unknown): FixPlan | Pick<PlanError, "faults"> {
  return orFaults(() => planFixes(auditor.fork(basis.files), { ...basis.target, plan }));
}

export function reviewed(auditor: Auditor, { target, files }: Basis, given: readonly TickedStep[]): Reviewed {
  const follow = follower(goalsFor(auditor.fork(files), target).context, goalsFor(auditor, target).context);
  const rows = given.map(
    ({ step, isTicked }): TickedStep & { -readonly [Key in keyof ReviewedStep]: ReviewedStep[Key] } => {
      const followed = orRefusal(() => follow(step));
      return followed instanceof Refusal ? { step, isTicked, fault: followed.message } : { ...followed, isTicked };
    },
  );

  const measure = (some: typeof rows): FixPlan => {
    const good = some.filter(({ fault }) => fault === undefined);
    const steps = good.map(({ step }) => step);
    const result = orFaults(() => planFixes(auditor, { ...target, plan: { schemaVersion: 1, steps } }));
    if ("steps" in result) {
      for (const [at, row] of good.entries()) row.measured ??= result.steps[at];
      return result;
    }
    for (const { step = 0, reason } of result.faults) {
      const row = good[step - 1];
      if (!row) throw new PlanError(result.faults);
      row.fault = reason;
    }
    return measure(good);
  };
  const [ticked, unticked] = [rows.filter(({ isTicked }) => isTicked), rows.filter(({ isTicked }) => !isTicked)];
  const plan = measure(ticked);
  if (unticked.length > 0) measure([...ticked, ...unticked]);
  return { plan, steps: rows.map(({ measured, fault, isChanged }) => ({ measured, fault, isChanged })) };
}

/** As data, since an error loses its class between threads. */
function orFaults(plan: () => FixPlan): FixPlan | { faults: readonly PlanFault[] } {
  try {
    return plan();
  } catch (error) {
    if (error instanceof PlanError) return { faults: error.faults };
    throw error;
  }
}
