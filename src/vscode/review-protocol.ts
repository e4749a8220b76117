// What the editor and the page of a plan's review say to each other. The page imports only the types.
import * as v from "valibot";
import type { Safety } from "../features/fixes/fix-plan";

const FIELDS = ["to", "name", "when", "paths"] as const;

export interface Field {
  readonly key: (typeof FIELDS)[number];
  readonly label: string;
  /** Of `paths`, a glob on each line. */
  readonly value: string;
}

export interface StepRow {
  readonly title: string;
  readonly isTicked: boolean;
  readonly safety: Safety;
  readonly saving: string;
  /** "AGENTS.md:12". */
  readonly source: string;
  readonly why?: string;
  readonly lostText?: string;
  /** What a lossy step writes in its place. */
  readonly newText?: string;
  readonly fault?: string;
  readonly isChanged: boolean;
  readonly fields: readonly Field[];
}

export interface TotalRow {
  readonly name: string;
  /** "~24,100 → ~18,900". */
  readonly change: string;
  /** "of 20,000, over by 312". */
  readonly verdict: string;
  readonly isOver: boolean;
  /** Shares of the bar's length. */
  readonly after: number;
  readonly target: number;
}

export interface ReviewView {
  /** Tells one plan from the next. */
  readonly id: number;
  /** Who chose the steps. */
  readonly author: string;
  /** The one that needs most attention is first. */
  readonly totals: readonly TotalRow[];
  readonly steps: readonly StepRow[];
  readonly left: string;
  readonly apply: string;
  readonly canApply: boolean;
  readonly isMeasuring: boolean;
  /** Why the figures are out of date. */
  readonly failure?: string;
}

const step = v.pipe(v.number(), v.safeInteger());

const requestSchema = v.variant("type", [
  v.object({ type: v.picklist(["ready", "apply", "discard", "showDiff", "planAgain"]) }),
  v.object({ type: v.literal("tick"), step, isTicked: v.boolean() }),
  v.object({ type: v.literal("edit"), step, key: v.picklist(FIELDS), value: v.string() }),
  v.object({ type: v.literal("open"), step }),
]);

export type ReviewRequest = v.InferOutput<typeof requestSchema>;

/** Undefined for anything that the page has no business to send. */
export function parseReviewRequest(message: unknown): ReviewRequest | undefined {
  const parsed = v.safeParse(requestSchema, message);
  return parsed.success ? parsed.output : undefined;
}
