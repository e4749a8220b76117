// How far above today's total a budget is set.
const SHARE = 0.05;
const STEP = 100;

/** Under the default, a total that is this close to its budget would be "near" from the first day. */
export const TIGHT_WARN_AT = 0.98;

export function budgetAbove(total: number): number {
  return Math.ceil((total + Math.max(STEP, total * SHARE)) / STEP) * STEP;
}
