// What the formats for people say about a change to the config, as plain text.
import { firstOfEach } from "../../base/lists";
import { grouped } from "../../base/text/numbers";
import type { ConfigChange } from "../../features/diff/config-changes";
import type { DiffResult } from "../../features/diff/diff";
import { baseOf } from "./diff";

/** A sentence that ends in a colon, and what it introduces. */
export interface Notice {
  readonly severity: "error" | "warning" | "info";
  readonly title: string;
  readonly items: readonly string[];
}

/** What a diff leads with. None is empty. */
export function configNoticesOf(result: DiffResult): Notice[] {
  const { configChanges, configPath, baseConfigFailures, strict } = result;
  const itemsOf = (loosens: boolean): string[] => configChanges.filter((it) => it.loosens === loosens).map(described);
  const isInConfig = configChanges.every(({ path, byWindow }) => path === undefined && !byWindow);
  const notices: Notice[] = [
    {
      severity: "warning",
      title: `This change loosens the gate${isInConfig ? ` in ${configPath}` : ""}:`,
      items: itemsOf(true),
    },
    {
      severity: strict ? "error" : "warning",
      title: `With the config of ${baseOf(result)} it would fail${strict ? "" : ", as it does with --strict"}:`,
      items: firstOfEach(baseConfigFailures, ({ message }) => message).map(({ message }) => message),
    },
    { severity: "info", title: `Changed in ${configPath}, without loosening the gate:`, items: itemsOf(false) },
  ];
  return notices.filter(({ items }) => items.length > 0);
}

function described(change: ConfigChange): string {
  const { key, after, path, line = 1, byWindow } = change;
  const before = key === "ignore" ? (change.before ?? []) : change.before;
  if (path !== undefined) return `${key}: adds ${[after].flat().map(shown).join()}, by a comment at ${path}:${line}`;
  const why = byWindow ? ", since it is a share of the window, and that grew" : "";
  if (!Array.isArray(before) || !Array.isArray(after)) return `${key}: from ${shown(before)} to ${shown(after)}${why}`;
  const lacking = (verb: string, items: unknown[], others: unknown[]): string[] => {
    const only = items.map(shown).filter((item) => !others.map(shown).includes(item));
    return only.length > 0 ? [`${verb} ${only.join(", ")}`] : [];
  };
  const edits = [...lacking("drops", before, after), ...lacking("adds", after, before)];
  return `${key}: ${edits.join(" and ") || "in another order"}`;
}

function shown(value: unknown): string {
  if (value === null) return "the default";
  return Number.isInteger(value) ? grouped(Number(value)) : JSON.stringify(value);
}
