// The corrections that we work out ourselves. A plan can name those that save tokens.
import { isCounted } from "../../../agents/entry";
import { judged } from "../../../audit/ignore";
import type { Measurement } from "../../../audit/measurement";
import type { Finding } from "../../../audit/report";
import { firstOfEach } from "../../../base/lists";
import { oncePerObject } from "../../../base/memo";
import { grouped } from "../../../base/text/numbers";
import { contains, linesOf, type Position } from "../../../base/text/ranges";
import { setConfigKey } from "../../../config/edit";
import { CONFIG_FILE } from "../../../config/file-name";
import { absolutePath, childOf, nameOf } from "../../../files/paths";
import { linksOf } from "../../markdown/links";
import { isEditable, isProtected } from "../../markdown/protected";
import { sourceOf } from "../../markdown/tree";
import { globObservations } from "../../mistakes/globs";
import { scopeObservations } from "../../mistakes/unscoped";
import { staleMentions } from "../../references/stale";
import type { Context, Source } from "../context";
import type { Change, Draft } from "../draft";
import type { StepOf } from "../plan";
import { refuse } from "../plan-error";
import { duplicateDrafts, type Offer } from "./duplicates";

export function draftRepair(context: Context, { id }: StepOf<"repair">): Draft {
  const found = repairsIn(context).find((draft) => draft.id === id);
  return found ?? refuse(`There is no repair ${id}. Take one that "token-budget fix" lists for the files as they are.`);
}

/** Those that a plan can take. */
export const repairsIn = oncePerObject((context: Context): Draft[] => {
  const { memo } = context.auditor;
  const unscoped = context.audit.measurements.flatMap((one) => judged(memo, one, scopeObservations(one)));
  const offers = offersOf(
    context,
    unscoped.filter(({ code }) => code === "unscoped"),
  );
  const scoping = offers.flatMap(({ draft }) => draft() ?? []);
  return [...firstOfEach(scoping, ({ at }) => at.source.path), ...duplicateDrafts(context)];
});

/** For each finding that comes with its fix. */
export function findingOffers(context: Context, isWanted: (finding: Finding) => boolean): Offer[] {
  const { memo } = context.auditor;
  const findings = context.audit.measurements.flatMap((measurement) => [
    ...measurement.report.findings,
    ...judged(memo, measurement, [...scopeObservations(measurement), ...globObservations(memo, measurement)]),
  ]);
  return offersOf(context, findings.filter(isWanted));
}

function offersOf(context: Context, findings: readonly Finding[]): Offer[] {
  return findings.flatMap((finding): Offer | [] => {
    const { code, line, endLine = line, name, repair } = finding;
    const source = repair && context.sourceAt(pathOf(context, finding));
    if (!source || !isEditable(source.document)) return [];
    const lines = source.document.text.split(/(?<=\n)/);
    const offsetOf = (at: Position): number => lines.slice(0, at.line - 1).join("").length + at.column - 1;
    const edits = repair.edits.map(({ range, newText: text }) => ({
      source,
      start: offsetOf(range.start),
      end: offsetOf(range.end),
      text,
    }));
    if (edits.some((edit) => isProtected(source.document, edit))) return [];
    const at = { source, start: offsetOf({ line, column: 1 }) };
    // A line may hold several globs or imports.
    const id = `repair:${code}:${source.name}:${line}${name === undefined ? "" : `:${name}`}`;
    const draft = correction(id, "repair", repair.title, at, { edits, isTrusted: true });
    return { source, line, endLine, draft: () => draft };
  });
}

/** A path that git shows was renamed is given its new name, in its link's label too. */
export function renameOffers(context: Context, source: Source): Offer[] {
  const { document } = source;
  return (context.loads.get(source) ?? []).flatMap(({ measurement, row }) =>
    staleMentions(context.auditor.memo, measurement).flatMap(({ file, start, end, renamedTo: text }): Offer | [] => {
      if (file.row !== row || text === undefined || !isEditable(document) || isProtected(document, { start, end }))
        return [];
      const old = document.text.slice(start, end);
      const label = linksOf(document).find((link) => contains(link, { start, end }))?.label;
      const edits = [
        { source, start, end, text },
        ...(label ? [{ source, ...label, text: relabelled(sourceOf(document, label), old, text) }] : []),
      ];
      const draft = correction(
        `rename-reference:${source.name}:${start}`,
        "rename-reference",
        `Change ${old} to ${text}`,
        { source, start },
        { edits, isTrusted: true },
      );
      return { source, ...linesOf(document, { start, end }), draft: () => draft };
    }),
  );
}

/** On the finding that a budget is passed, which lies on the heaviest file. A flag's budget is not the config's. */
export function budgetOffers(context: Context, source: Source): (Offer & { readonly raisedFor: Measurement })[] {
  const { auditor, audit } = context;
  const { configDocument, configFolder } = audit.workspace;
  if (configDocument && !isEditable(configDocument)) return [];
  return audit.measurements.flatMap((measurement) => {
    const { agent, report } = measurement;
    return report.findings.flatMap((finding) => {
      const { code, line } = finding;
      const key =
        code === "over-file-budget"
          ? "fileBudget"
          : code === "over-budget" && auditor.options.budget === undefined && "budget";
      if (!key || pathOf(context, finding) !== source.path) return [];
      const heaviest = report.entries.find((entry) => entry.scope === "project" && isCounted(entry));
      const [keys, limit] = [
        auditor.choices(agent.id).keysOf(key),
        roundedUp(key === "budget" ? report.total : (heaviest?.tokens ?? 0)),
      ];
      const whose = keys.length > 1 ? `${report.name}'s` : "the";
      const title = `Raise ${whose} budget${key === "budget" ? "" : " for one file"} to ${grouped(limit)}`;
      const path = configDocument?.realPath ?? childOf(configFolder, CONFIG_FILE);
      const change = { settings: [{ path, edit: (text: string) => setConfigKey(text, keys, limit) }] };
      const draft = correction(
        `raise-budget:${keys.join(".")}:${limit}`,
        "raise-budget",
        title,
        { source, start: 0 },
        change,
      );
      return { source, line, endLine: line, raisedFor: measurement, draft: () => draft };
    });
  });
}

function correction(id: string, kind: Draft["kind"], title: string, at: Draft["at"], change: Change): Draft {
  return { id, kind, title, safety: "safe", at, change };
}

/** A label may give the path as the link does, from another folder, or by its last name. */
function relabelled(label: string, old: string, renamed: string): string {
  const bare = (path: string): string => path.replace(/^(?:\.{0,2}\/)+/, "");
  const form = [bare, nameOf].find((shortened) => label.includes(shortened(old)));
  return form ? label.replace(form(old), () => form(renamed).replaceAll("%20", " ")) : label;
}

function pathOf({ audit: { workspace } }: Context, { path, target }: Finding): string {
  return absolutePath(target ?? path, workspace.root, workspace.home);
}

/** To the next number with two significant digits: it passes, and still holds the line. */
function roundedUp(tokens: number): number {
  const step = 10 ** Math.max(1, String(tokens).length - 2);
  return (Math.floor(tokens / step) + 1) * step;
}
