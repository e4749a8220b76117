import type { AgentId } from "../../config/agent-ids";
import type { CounterKind } from "../../base/text/numbers";
import type { Lines } from "../../base/text/ranges";
import type { Edit, FileChange } from "../../files/change";

/** In the order of a menu. */
export const FIX_KINDS = [
  "rename-reference",
  "repair",
  "remove-duplicate",
  "link-import",
  "scope-rule",
  "make-skill",
  "move-to-reference",
  "rewrite",
  "describe",
  "switch-off",
  "switch-on",
  "raise-budget",
] as const;

export type FixKind = (typeof FIX_KINDS)[number];

/** What a fix does to one report. */
export interface Effect {
  readonly agent: AgentId;
  readonly name: string;
  readonly cwd: string;
  readonly counterKind: CounterKind;
  /** How far `total` falls, or `personalTotal` for a file that only this machine has. Negative when it rises. */
  readonly saving: number;
  /** How far `lostTokens` falls. */
  readonly recovered: number;
}

/** Plain data. Its lines are where it is offered, in the file that was asked about. */
export interface Fix extends Lines {
  /** Unique among one file's fixes. */
  readonly id: string;
  readonly kind: FixKind;
  /** Plain text, with the saving, the agent and what is given up. */
  readonly title: string;
  /** The report that the title speaks of. */
  readonly effect: Effect;
  /** The other reports that it changes. */
  readonly otherEffects: readonly Effect[];
  /** True when it removes a duplicate, so that every agent is still sent all that it was. */
  readonly isPreferred: boolean;
}

export interface ResolvedFix extends Fix {
  readonly edit: Edit;
  readonly files: readonly FileChange[];
}

export interface FixRequest {
  /** Only the fixes that are offered on these lines. Default: all of the file's. */
  readonly lines?: readonly number[];
  /** The report that titles speak of where a fix helps several. Default: the one that it helps most. */
  readonly shown?: { readonly agent: AgentId; readonly cwd?: string };
}

/** What takes no text away comes first, and raising the budget last. */
export function inMenuOrder(fixes: readonly Fix[]): Fix[] {
  const rank = ({ isPreferred, kind }: Fix): number => (isPreferred ? -1 : FIX_KINDS.indexOf(kind));
  return fixes.toSorted((a, b) => rank(a) - rank(b) || b.effect.saving - a.effect.saving);
}
