export type { FixPlan, FixPlanRequest } from "../fixes/fix-plan";
