// The questions of Get Under Budget.
import type { FixPlan } from "../../features/fixes/fix-plan";
import { questionFor, type Question } from "../../features/fixes/question";
import {
  basisFor,
  planOrFaults,
  reviewed,
  type Basis,
  type Reviewed,
  type TickedStep,
} from "../../features/fixes/review";
import type { Latest } from "./latest";

export interface Proposal {
  readonly plan: FixPlan;
  readonly basis: Basis;
}

export const planning = {
  builtInPlan: ({ analysis }: Latest, target: Basis["target"], unsafe: boolean): Proposal => ({
    plan: analysis.planFixes({ ...target, unsafe }),
    basis: basisFor(analysis, target),
  }),

  question: ({ analysis }: Latest, target: Basis["target"]): Question & { basis: Basis } => ({
    ...questionFor(analysis, target),
    basis: basisFor(analysis, target),
  }),

  planOrFaults: ({ analysis }: Latest, basis: Basis, plan: unknown): ReturnType<typeof planOrFaults> =>
    planOrFaults(analysis, basis, plan),

  reviewed: ({ analysis }: Latest, basis: Basis, steps: readonly TickedStep[]): Reviewed =>
    reviewed(analysis, basis, steps),
};
