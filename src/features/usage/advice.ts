// What to turn off. A switch that holds for every project is offered only if none of the others uses the thing either.
import { isCounted } from "../../agents/entry";
import type { Row } from "../../audit/rows";
import { sum } from "../../base/lists";
import { plural } from "../../base/text/numbers";
import { isInRoot } from "../../files/paths";
import { itemKindOf } from "./names";
import type { UsageItem } from "./result";
import { toTurnOff } from "./wording";

/** Each takes a fork of its own. */
const MOST_SWITCHES = 10;

export interface Advisor {
  readonly rows: readonly Row[];
  switchFor(item: UsageItem): UsageItem["turnOff"];
  /** The same items over the other projects' sessions. */
  elsewhere(): readonly UsageItem[];
}

/** `items` are one agent's, the costliest first. */
export function withAdvice(items: readonly UsageItem[], advisor: Advisor): UsageItem[] {
  // Things of one kind and place are turned off in the same way, so one of each tells whether to look further.
  const placeOf = ({ kind, path, plugin }: UsageItem): string => [kind, isInRoot(path ?? ""), !plugin].join();
  const reach = new Map<string, boolean>();
  const checked = items.map((item): UsageItem => {
    if (!item.isUnused || item.path === null) return item;
    if (!reach.has(placeOf(item))) reach.set(placeOf(item), advisor.switchFor(item)?.isForEveryProject ?? false);
    if (!reach.get(placeOf(item))) return item;
    const usedIn = advisor.elsewhere().find(({ kind, name }) => kind === item.kind && name === item.name)?.usedIn;
    if (!usedIn) return item;
    const keptBecause = `it was used in ${plural(usedIn, "session")} of other projects, and its switch holds for every project`;
    return { ...item, isUnused: false, keptBecause };
  });

  const offered = new Set(toTurnOff(checked).slice(0, MOST_SWITCHES));
  return checked.map((item) => {
    const turnOff = offered.has(item) && advisor.switchFor(item);
    return turnOff
      ? { ...item, turnOff: { ...turnOff, saving: turnOff.saving + observedIn(item, items, advisor.rows) } }
      : item;
  });
}

/** What the log shows of the servers that a switch turns off and no audit can measure, since they have no snapshot. */
function observedIn(item: UsageItem, items: readonly UsageItem[], rows: readonly Row[]): number {
  const parts = item.kind === "plugin" ? items.filter(({ plugin }) => plugin === item.plugin) : [item];
  const unmeasured = rows.filter(({ entry, tokens }) => tokens === null && isCounted(entry));
  const isUnmeasured = ({ kind, name }: UsageItem): boolean =>
    unmeasured.some(({ entry }) => itemKindOf(entry) === kind && entry.name === name);
  return sum(parts.filter(isUnmeasured).map(({ tokens }) => tokens ?? 0));
}
