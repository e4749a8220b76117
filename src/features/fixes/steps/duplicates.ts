// Takes out text that every agent which is sent it is also sent from another place.
import { relative } from "pathe";
import { excerptsOf, onDisk } from "../../../audit/loaded";
import type { Measurement } from "../../../audit/measurement";
import { attempted } from "../../../base/errors";
import { addTo, firstOfEach } from "../../../base/lists";
import { oncePerObject } from "../../../base/memo";
import { wholeOf, type Span } from "../../../base/text/document";
import { removal } from "../../../base/text/edits";
import { linesOf, overlaps, type Lines } from "../../../base/text/ranges";
import { parentOf } from "../../../files/paths";
import { longestPassages } from "../../duplicates/duplicates";
import { isSameText, type Passage, type Stretch } from "../../duplicates/passages";
import { isImportEditable, removalsOf } from "../../duplicates/removal";
import { bytesAfter } from "../../../files/change";
import { combine } from "../combine";
import { contextOf, sendersOf, type Context, type Source } from "../context";
import type { Change, Cut, Draft } from "../draft";
import { linesId } from "../texts";
import { importSiteOf, isAlone } from "./unload";
import { linkTo } from "./words";

/** A draft, and the lines of a file on which it is offered as a quick fix. */
export interface Offer extends Lines {
  readonly source: Source;
  readonly draft: () => Draft | undefined;
}

/** Either place of a passage can be the one to go. The later one is offered first. */
export function duplicateOffers(context: Context, only?: Source): Offer[] {
  const sourceOf = ({ file: { row, document } }: Stretch): Source | undefined =>
    context.sourceAt(onDisk(context.audit.workspace, row, document));
  const measurements = only
    ? new Set(sendersOf(context, only).map((load) => load.measurement))
    : context.audit.measurements;
  const offers = [...measurements].flatMap((measurement) =>
    longestPassages(context.auditor.memo, measurement).flatMap((passage): Offer[] => {
      const { original, copy } = passage;
      const [first, second] = [sourceOf(original), sourceOf(copy)];
      if (!first || !second) return [];
      if (isSameText(passage)) return secondLoad(context, passage, second);
      const offer = (source: Source, going: Stretch, twin: Source, staying: Stretch): Offer => {
        return {
          source,
          ...linesOf(source.document, going),
          draft: () => repeatedText(context, source, going, twin, staying),
        };
      };
      return [offer(second, copy, first, original), offer(first, original, second, copy)];
    }),
  );
  return offers.filter(({ source }) => !only || source === only);
}

/** For a plan: one step for all that a file repeats of another. No step takes the copy that an earlier one relies on. */
export const duplicateDrafts = oncePerObject((context: Context): Draft[] => {
  const byId = new Map<string, Draft[]>();
  const relied = new Map<Source, Span[]>();
  const taken = new Map<Source, Span[]>();
  const meets = (spans: Map<Source, Span[]>, source: Source, span: Span): boolean =>
    (spans.get(source) ?? []).some((other) => overlaps(other, span));
  for (const offer of duplicateOffers(context)) {
    const draft = offer.draft();
    const cuts = draft?.change.cuts ?? [];
    const [first, last] = [cuts[0], cuts.at(-1)];
    if (!draft) continue;
    if (!first?.twin || !last) {
      if (!byId.has(draft.id)) byId.set(draft.id, [draft]);
      continue;
    }
    const [source, twin, span] = [first.source, first.twin, { start: first.start, end: last.end }];
    if (meets(relied, source, span) || meets(taken, source, span) || meets(taken, twin.source, twin)) continue;
    addTo(taken, source, span);
    addTo(relied, twin.source, twin);
    addTo(byId, `remove-duplicate:${source.name}:${twin.source.name}`, draft);
  }
  return [...byId].flatMap(([id, [first, ...others]]) => {
    if (!first || others.length === 0) return first ? { ...first, id } : [];
    const drafts = [first, ...others];
    const cuts = firstOfEach(
      drafts.flatMap(({ change }) => change.cuts ?? []),
      ({ start }) => String(start),
    );
    const title = `Remove ${drafts.length} passages of ${first.at.source.name} that ${cuts[0]?.twin?.source.name} also has`;
    return { ...first, id, title, change: { cuts, isTrusted: true } };
  });
});

/** A file that is sent twice loses an import, not its text. */
function secondLoad(context: Context, { original, copy }: Passage, file: Source): Offer[] {
  const site = [copy, original].flatMap((one) =>
    isImportEditable(one.file) ? (importSiteOf(context, one.file) ?? []) : [],
  )[0];
  if (!site) return [];
  const { source } = site;
  const draft = (): Draft | undefined => {
    const edit = isAlone(site) ? removal(source.document, site) : { ...site, text: linkTo(context, source, file.path) };
    const change = { edits: [{ ...edit, source }] };
    const title = `Remove the import of ${file.name} from ${source.name}`;
    const isKept = stillSends(
      context,
      change,
      file,
      sendersOf(context, file).map((load) => load.measurement),
    );
    return isKept
      ? {
          id: `remove-import:${linesId(source, site)}`,
          kind: "remove-duplicate",
          title,
          safety: "safe",
          at: site,
          change,
        }
      : undefined;
  };
  return [
    { source, ...linesOf(source.document, site), draft },
    { source: file, ...linesOf(file.document, copy), draft },
  ];
}

function repeatedText(
  context: Context,
  source: Source,
  going: Stretch,
  other: Source,
  staying: Stretch,
): Draft | undefined {
  const twin = { source: other, start: staying.start, end: staying.end };
  const cuts: Cut[] = removalsOf(going, staying).map(({ start, end }) => ({ source, start, end, twin }));
  const [first] = cuts;
  if (!first || (context.isIgnored(other.path) && !context.isIgnored(source.path))) return undefined;
  const id = `remove-duplicate:${linesId(source, going)}:${linesId(other, staying)}`;
  const draft = { id, kind: "remove-duplicate", safety: "safe", at: first } as const;

  const isSentTwin = (measurement: Measurement): boolean =>
    sendersOf(context, other).some(
      (load) =>
        load.measurement === measurement &&
        !load.row.entry.lost?.some((loss) => overlaps(loss, staying)) &&
        excerptsOf(load.row).some((sent) => overlaps(sent, staying)),
    );
  const without = sendersOf(context, source).flatMap(({ measurement }) => (isSentTwin(measurement) ? [] : measurement));
  if (without.length === 0)
    return { ...draft, title: `Remove what ${linesId(other, staying)} also says`, change: { cuts } };

  // Such as a CLAUDE.md that was pasted from AGENTS.md, where some agent is sent only the copy.
  if (staying.end - staying.start < 0.9 * wholeOf(other.document).end) return undefined;
  const path = relative(parentOf(source.path), other.path)
    .replaceAll(" ", "\\ ")
    .replace(/^(?!\.\.\/)/, "./");
  const change = { cuts: [{ ...first, text: `@${path}` }, ...cuts.slice(1)], isTrusted: true };
  const title = `Import ${other.name} in ${source.name} instead of repeating it`;
  return stillSends(context, change, other, without) ? { ...draft, title, change } : undefined;
}

/** Whether these reports are sent the file with every request after the change. */
function stillSends(context: Context, change: Change, { path }: Source, measurements: readonly Measurement[]): boolean {
  const files = attempted(() => combine(context, [change]));
  const after = files && contextOf(context.auditor.fork(bytesAfter(files)));
  const source = after?.sourceAt(path);
  const reports = after && source ? sendersOf(after, source).map(({ measurement }) => measurement.report) : [];
  return measurements.every(({ report }) =>
    reports.some(({ agent, cwd }) => agent === report.agent && cwd === report.cwd),
  );
}
