import type { CounterKind } from "../../base/text/numbers";
import type { AgentId } from "../../config/agent-ids";
import type { FixKind } from "./fix";
import type { Edit, FileChange, TextEdit } from "../../files/change";
import type { Plan } from "./plan";

/** `safe` takes no instruction away, `unsafe` moves or scopes text that may be one, and `lossy` rewrites or deletes text. */
export type Safety = "safe" | "unsafe" | "lossy";

export interface FixPlanRequest {
  /** Tokens, or a share of the window such as "10%". Default: each agent's budget. */
  readonly to?: number | string;
  /** In place of `to`: how far each agent's own total is to fall, such as "30%". */
  readonly by?: number | string;
  /** Let the built-in planner also move text that may be an instruction. */
  readonly unsafe?: boolean;
  /** A `Plan` to measure in place of the built-in planner's. It is checked, and a bad one throws a `PlanError`. */
  readonly plan?: unknown;
  /** Pursue only this agent's target. The other active agents are still measured, and keep their text. */
  readonly agent?: string;
  /** Take exactly the steps with these ids, whatever the target. */
  readonly only?: readonly string[];
  /** Plan without the steps with these ids. */
  readonly skip?: readonly string[];
  /** The totals are the personal ones, with all that this machine adds. */
  readonly personal?: boolean;
}

export interface FixTotal {
  readonly agent: AgentId;
  readonly name: string;
  readonly cwd: string;
  readonly counterKind: CounterKind;
  readonly before: number;
  readonly after: number;
  readonly target: number;
  /** What the agent's caps cut off. */
  readonly lostBefore: number;
  readonly lostAfter: number;
}

export interface FixStep {
  /** The same in every run on the same files. */
  readonly id: string;
  readonly kind: FixKind;
  readonly title: string;
  readonly safety: Safety;
  readonly why?: string;
  /** Of a lossy step: the text that it replaces. */
  readonly lostText?: string;
  /** Of a switch that holds in all of this user's projects. */
  readonly isForEveryProject?: true;
  /** As a report gives it. `line` is in the file as it is before any step. */
  readonly path: string;
  readonly line: number;
  /** For each report that the step changes, with the steps before it applied. */
  readonly changes: readonly { agent: AgentId; cwd: string; change: number; lostChange: number }[];
  /** One for each file, against its text after the steps before. `isNew` creates the file. */
  readonly edits: readonly (TextEdit & { path: string; isNew: boolean })[];
}

/** A part of a total that stays over its target. */
export interface FixRemainder {
  readonly agent: AgentId;
  readonly cwd: string;
  readonly tokens: number;
  readonly reason: string;
  /** Heaviest first. */
  readonly paths: readonly string[];
}

/** What `token-budget fix --format json` prints, with the edits. Plain data. */
export interface FixPlan {
  readonly schemaVersion: 1;
  readonly applied: boolean;
  readonly reached: boolean;
  /** Every report whose target is pursued, and every other that a step changes. */
  readonly totals: readonly FixTotal[];
  readonly steps: readonly FixStep[];
  /** Empty when the target is reached. */
  readonly left: readonly FixRemainder[];
  /** The steps as data, in the same order and without any switch, to save or to change. */
  readonly plan: Plan;
  /** All the steps as one edit, against the files as they are. */
  readonly edit: Edit;
  readonly files: readonly FileChange[];
}
