import { isCounted, joinedTexts, textOf, type Entry, type EntryKind } from "../../agents/entry";
import { DoesNotFitError } from "../../window/does-not-fit";
import { fitItems, type Fit, type FitItem, type FittedItem, type Section } from "../../window/fit";
import { sum } from "../../base/lists";
import type { Measurement, Pass } from "../../audit/measurement";
import type { Report } from "../../audit/report";
import type { Document } from "../../base/text/document";
import { cutLineOf, pieceOf, textsOf, type Piece } from "./pieces";

/** None stays whole by default, so that one large file is shortened and not refused. */
const DEFAULT_PRIORITY: Readonly<Record<EntryKind, Section>> = {
  environment: "goal",
  hook: "goal",
  instructions: "rules",
  import: "rules",
  rule: "constraints",
  file: "knowledge",
  memory: "knowledge",
  mcp: "knowledge",
  skill: "examples",
  command: "examples",
  subagent: "examples",
  "output-style": "style",
};

export interface Trimmed {
  /** Of its entry in the report. */
  readonly id: string;
  readonly kind: EntryKind;
  readonly path: string;
  readonly name?: string;
  readonly priority: Section;
  readonly action: "dropped" | "shortened";
  /** For one that is shortened, the first line of its file that does not stay whole. */
  readonly line?: number;
  /** Both with its wrappers. */
  readonly tokensBefore: number;
  readonly tokensAfter: number;
}

export interface FittedContext extends Pick<
  Report,
  "agent" | "name" | "cwd" | "model" | "counter" | "budget" | "complete"
> {
  /** The part of the budget that trimming left unused because the count is an estimate. */
  readonly safetyMargin: number;
  /** Of the whole text, before and after. */
  readonly tokensBefore: number;
  readonly tokens: number;
  /** In the order that they are sent. */
  readonly trimmed: readonly Trimmed[];
  readonly text: string;
}

interface Item extends FitItem, Piece {}

/** Trims what a pass sends until it is within the budget. It throws a `DoesNotFitError` if that cannot be done. */
export function fitContext(measurement: Measurement, pass: Pass = measurement.project): FittedContext {
  const { report, model, counter } = measurement;
  const { agent, name, cwd, budget, complete } = report;
  const items = itemsOf(pass.entries);
  const whole = items.map((item) => ({ item, kept: item.text }));
  const before = textsOf(whole);
  // An audit adds up the entries and a reader counts the text in one. They differ a little, and both have to fit.
  const measure = (fitted: readonly FittedItem<Item>[]): number => {
    const texts = textsOf(fitted);
    return Math.max(counter.count(joinedTexts(texts)), sum(texts.map((text) => counter.count(text))));
  };

  // The margin is for what is trimmed: a context that is within its budget loses nothing to it.
  const fit: Pick<Fit<Item>, "items" | "safetyMargin"> = measure(whole) <= budget
    ? { items: whole, safetyMargin: 0 }
    : namingWhatMustStay(items, pass, () => fitItems(items, model, counter, { maxTokens: budget, measure }));
  const after = textsOf(fit.items);
  const rows = new Map(pass.rows.map((row) => [row.entry, row]));
  const trimmed = fit.items.flatMap(({ item, kept }, at): Trimmed[] => {
    const row = rows.get(item.entry);
    if (!row || kept === item.text) return [];
    const { kind, name } = item.entry;
    const how = after[at]
      ? { action: "shortened" as const, line: cutLineOf(item, kept) }
      : { action: "dropped" as const };
    const sizes = { tokensBefore: counter.count(before[at] ?? ""), tokensAfter: counter.count(after[at] ?? "") };
    return [{ id: row.id, kind, path: row.path, ...(name && { name }), priority: item.priority, ...how, ...sizes }];
  });

  const text = joinedTexts(after);
  return {
    agent,
    name,
    cwd,
    model: report.model,
    counter: report.counter,
    complete,
    budget,
    safetyMargin: fit.safetyMargin,
    tokensBefore: counter.count(joinedTexts(before)),
    tokens: counter.count(text),
    trimmed,
    text,
  };
}

/** An import with no priority of its own has its importer's, and so goes just before it. */
function itemsOf(entries: readonly Entry[]): Item[] {
  const byDocument = new Map<Document, Section>();
  return entries.filter(isCounted).flatMap((entry) => {
    const { kind, document, importedAt } = entry;
    const priority = entry.priority ?? (importedAt && byDocument.get(importedAt.document)) ?? DEFAULT_PRIORITY[kind];
    if (document) byDocument.set(document, priority);
    return textOf(entry) === "" ? [] : { ...pieceOf(entry), priority };
  });
}

function namingWhatMustStay(items: readonly Item[], { rows }: Pass, fit: () => Fit<Item>): Fit<Item> {
  try {
    return fit();
  } catch (error) {
    if (!(error instanceof DoesNotFitError)) throw error;
    const staying = new Set(
      items.flatMap(({ entry, priority }) => (priority === "role" || priority === "directive" ? entry : [])),
    );
    const paths = rows.filter(({ entry }) => staying.has(entry)).map(({ path }) => path);
    const named = paths.length > 3 ? `${paths.slice(0, 3).join(", ")} and ${paths.length - 3} more` : paths.join(", ");
    const what = `The files whose priority is role or directive (${named}) stay whole and`;
    throw new DoesNotFitError(what, error.requiredTokens, error.maxTokens, error.safetyMargin);
  }
}
