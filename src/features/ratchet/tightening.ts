// Lower budgets as data, and as an edit and words. The editor's host imports this, so it measures nothing.
import type { Report } from "../../audit/report";
import { grouped } from "../../base/text/numbers";
import { setConfigKey } from "../../config/edit";
import { TIGHT_WARN_AT } from "./headroom";

export interface Lowered extends Pick<Report, "agent" | "name" | "total"> {
  readonly before: number;
  readonly after: number;
  /** The config's own `warnAt` makes the status "near" from now on. */
  readonly isNear: boolean;
}

/** Plain data. Both lists are empty when no budget can be lowered. */
export interface Tightening {
  readonly lowered: readonly Lowered[];
  readonly writes: readonly { readonly keys: readonly string[]; readonly value: number }[];
}

/** The config's text, with its comments and layout. */
export function tightened(text: string, { writes }: Tightening): string {
  return writes.reduce((edited, { keys, value }) => setConfigKey(edited, keys, value), text);
}

/** "Claude Code from 20,000 to 5,300, Codex from 20,000 to 4,100". */
export function loweringsOf({ lowered }: Tightening): string {
  return lowered.map(({ name, before, after }) => `${name} from ${grouped(before)} to ${grouped(after)}`).join(", ");
}

/** Empty unless the config's `warnAt` now makes a total count as near its budget. */
export function warnAtAdviceOf({ lowered }: Tightening): string {
  return lowered.some(({ isNear }) => isNear)
    ? `With the config's "warnAt", today's total counts as near the budget. Set it to ${TIGHT_WARN_AT} to be warned only of growth.`
    : "";
}
