// What must be true of the files after a plan. It looks at the result, and takes no step's word for it.
import { excerptsOf } from "../../audit/loaded";
import type { Measurement } from "../../audit/measurement";
import { attempted } from "../../base/errors";
import { addTo, onceForEach } from "../../base/lists";
import type { Span } from "../../base/text/document";
import { applyReplacements } from "../../base/text/edits";
import { frontmatterOf } from "../../base/text/frontmatter";
import { overlaps } from "../../base/text/ranges";
import { below } from "../../files/paths";
import { anchorNamed } from "../markdown/anchors";
import { isMarkdown, squeezed } from "../markdown/headings";
import { codeOf, definitionsOf, linksOf, referencesOf, type Link } from "../markdown/links";
import { piecesOf } from "../markdown/pieces";
import { countBefore, startingIn } from "../markdown/spans";
import { sourceOf } from "../markdown/tree";
import { partsOf } from "../markdown/units";
import { sendersOf, type Context, type Load, type Source } from "./context";
import type { Change } from "./draft";
import type { FileChange } from "../../files/change";
import { placeOf } from "./incoming-links";
import { refuse } from "./plan-error";
import { importSiteOf } from "./steps/unload";
import { linesId } from "./texts";

/** A sentence, an item, a table's row or another block. Its key is its text, with each link as the place that it leads to. */
interface Statement extends Span {
  readonly key: string;
}

/** The workspace on one side of the changes. */
interface Side {
  readonly context: Context;
  readonly statementsOf: (source: Source) => readonly Statement[];
}

interface Comparison {
  readonly before: Side;
  readonly after: Side;
  /** The Markdown files that differ, and those that keep a duplicate's words. */
  readonly paths: readonly string[];
  /** The statements of a file that no step says it rewrites. */
  readonly owed: (source: Source) => readonly Statement[];
}

/** Refuses changes that lose text, alter code, break a link, add what a plan may not, or take text from an agent. */
export function check(was: Context, now: Context, changes: readonly Change[], files: readonly FileChange[]): void {
  const cuts = changes.flatMap((change) => change.cuts ?? []);
  const rewritten = new Map<Source, Span[]>();
  const edits = changes.flatMap((change) => change.edits ?? []).filter(({ start, end }) => start < end);
  for (const span of [...cuts.filter(({ isLossy }) => isLossy), ...edits]) addTo(rewritten, span.source, span);
  for (const spans of rewritten.values()) spans.sort((a, b) => a.start - b.start);

  const [before, after] = [sideOf(was), sideOf(now)];
  const paths = [...new Set([...files, ...cuts.flatMap(({ twin }) => twin?.source ?? [])].map(({ path }) => path))];
  const comparison = {
    before,
    after,
    paths: paths.filter((path) => sourcesAt(now, [path]).some(({ document }) => isMarkdown(document))),
    owed: onceForEach((source: Source) =>
      before.statementsOf(source).filter((one) => !meets(rewritten.get(source) ?? [], one)),
    ),
  };
  checkText(comparison);
  checkAdditions(comparison, changes);
  for (const measurement of was.audit.measurements) checkReach(comparison, measurement);
}

function checkText({ before, after, paths, owed }: Comparison): void {
  const codeKey = ({ document }: Source, code: Span & { isBlock: boolean }): string =>
    code.isBlock ? `\n${sourceOf(document, code).replaceAll("\r", "")}` : squeezed(sourceOf(document, code));
  const results = sourcesAt(after.context, paths);
  const keys = new Set(results.flatMap((source) => after.statementsOf(source).map(({ key }) => key)));
  const code = new Set(results.flatMap((source) => codeOf(source.document).map((one) => codeKey(source, one))));
  for (const source of sourcesAt(before.context, paths)) {
    for (const statement of owed(source)) {
      const isKept =
        keys.has(statement.key) &&
        startingIn(codeOf(source.document), statement).every((one) => code.has(codeKey(source, one)));
      if (isKept) continue;
      const labels = startingIn(referencesOf(source.document), statement).map(({ label }) => label);
      for (const { name, document } of results) {
        const twice = labels.find((one) => definitionsOf(document).filter(({ label }) => label === one).length > 1);
        if (twice) refuse(`${name} would define [${twice}] in two ways. Move the text to another page.`);
      }
      refuse(
        `${linesId(source, statement)} would not read as it does, since a link, a code block or a list around it would change. Take the text beside it too, and close what new words open.`,
      );
    }
  }
}

function checkAdditions(
  { before: { context: was }, after: { context: now }, paths }: Comparison,
  changes: readonly Change[],
): void {
  const trusted = new Set(
    changes.flatMap(({ isTrusted, cuts = [], edits = [] }) =>
      isTrusted ? [...cuts, ...edits].map(({ source }) => source.path) : [],
    ),
  );
  const homes = new Map(changes.flatMap(({ move }) => move?.homes ?? []).map((home) => [home.path, home]));
  const opensFrontmatter = (source?: Source): boolean => /^\s*(?:---|\+\+\+)/.test(source?.document.text ?? "");
  const commandsIn = (source?: Source): number => source?.document.text.split(/!`|```!/).length ?? 1;
  const deadLinksIn = (context: Context, source: Source): Link[] =>
    linksOf(source.document).filter((link) => !link.isMention && isDead(context, source, link));
  const knownDead = new Set(
    sourcesAt(was, paths).flatMap((source) => deadLinksIn(was, source).map((link) => linkKey(was, source, link))),
  );

  for (const source of sourcesAt(now, paths)) {
    const { path, name, document } = source;
    const [old, home] = [was.sourceAt(path), homes.get(path)];
    if (opensFrontmatter(source) && !opensFrontmatter(old) && !trusted.has(path) && !home?.frontmatter)
      refuse(`${name} would start with "---", which agents read as frontmatter. A plan adds none.`);
    if (old && frontmatterOf(old.document).end === 0 && frontmatterOf(document).end > 0 && !trusted.has(path))
      refuse(`${name} would gain frontmatter. A plan adds none.`);
    if (home && `/${below(now.root, path)}`.includes("/.") && commandsIn(source) > commandsIn(old))
      refuse(`The text has !\`, which an agent may run as a command from ${name}. Move it to a plain page.`);
    const dead = deadLinksIn(now, source).find((link) => !knownDead.has(linkKey(now, source, link)));
    if (dead && !trusted.has(path)) refuse(`The link to ${dead.target} in ${name} would lead nowhere.`);
    for (const { row, measurement } of home && !old ? (now.loads.get(source) ?? []) : []) {
      const { kind, tier, importedAt, reason } = row.entry;
      if (tier === "always" && !importedAt)
        refuse(
          `${measurement.report.name} would load ${name} on every request (${reason}). Give ${home?.frontmatter ? "a narrower glob" : "another path"}.`,
        );
      if (!home?.frontmatter && /skill|command|subagent|output-style/.test(kind))
        refuse(
          `${measurement.report.name} would take ${name} for a ${kind}. Move the text to a plain page, or use the step "skill".`,
        );
    }
  }
  for (const [source, loads] of now.loads) {
    const old = was.sourceAt(source.path);
    const load = loads.find(({ row }) => row.entry.importedAt);
    if (load && !homes.has(source.path) && !(old && was.loads.has(old)) && trusted.size === 0)
      refuse(`${source.name} would be ${load.row.entry.reason}. A plan adds no import.`);
  }
}

/** All that the agent was sent is still sent, or is in a file that it loads on demand, or that a chain of links leads to. */
function checkReach({ before, after, paths, owed }: Comparison, measurement: Measurement): void {
  const { agent, cwd, name } = measurement.report;
  const isOwn = ({ measurement: { report } }: Load): boolean => report.agent === agent && report.cwd === cwd;
  const sentOf = ({ context }: Side, source: Source): Span[] =>
    sendersOf(context, source)
      .filter(isOwn)
      .flatMap(({ row }) => excerptsOf(row))
      .sort((a, b) => a.start - b.start);
  const isOnDemand = (source: Source): boolean =>
    (after.context.loads.get(source) ?? []).some(
      (load) => isOwn(load) && /conditional|listed/.test(load.row.entry.tier),
    );
  const changed = new Set(paths);
  const had = [...before.context.loads.keys()].filter((source) => sendersOf(before.context, source).some(isOwn));
  const wanted = new Set([...paths, ...had.map(({ path }) => path)]);

  const keys = new Set<string>();
  const reached = new Set<Source>();
  const visit = (source: Source, isSeen: (span: Span) => boolean): void => {
    if (!isMarkdown(source.document)) return;
    if (changed.has(source.path)) for (const one of after.statementsOf(source).filter(isSeen)) keys.add(one.key);
    for (const link of linksOf(source.document).filter(isSeen)) {
      const path = placeOf(after.context, source.path, link)?.path;
      if (path !== undefined && wanted.has(path) && path !== source.path)
        for (const next of sourcesAt(after.context, [path])) reached.add(next);
    }
  };
  for (const source of sourcesAt(after.context, [...wanted])) {
    const sent = sentOf(after, source);
    if (isOnDemand(source)) reached.add(source);
    else if (changed.has(source.path) && sent.length > 0) visit(source, (span) => meets(sent, span));
  }
  // A file that is not Markdown has no links, but still names what it imported.
  const imported = new Map<string | undefined, Source[]>();
  for (const source of had) {
    for (const load of sendersOf(before.context, source).filter(isOwn))
      addTo(imported, importSiteOf(before.context, load)?.source.path, source);
  }
  for (const source of reached) {
    if (isMarkdown(source.document)) visit(source, () => true);
    else
      for (const next of sourcesAt(
        after.context,
        (imported.get(source.path) ?? []).map(({ path }) => path),
      ))
        reached.add(next);
  }

  for (const source of had) {
    const [sent, result] = [sentOf(before, source), after.context.sourceAt(source.path)];
    const isWhole = ({ start, end }: Span): boolean => (sent[countBefore(sent, start + 1) - 1]?.end ?? 0) >= end;
    const lost = changed.has(source.path) ? owed(source).find((one) => isWhole(one) && !keys.has(one.key)) : undefined;
    if (lost) refuse(`${name} would have no way to ${linesId(source, lost)}, which it is sent now.`);
    if (
      !changed.has(source.path) &&
      sent.length > 0 &&
      !(result && (reached.has(result) || sendersOf(after.context, result).some(isOwn)))
    )
      refuse(
        `${name} would have no way to ${source.name}, which it is sent now. To stop loading a file, use the step "unload".`,
      );
  }
}

function sideOf(context: Context): Side {
  const statementsOf = onceForEach((source: Source): Statement[] => {
    const { document } = source;
    const textOf = (span: Span): string => {
      const links = startingIn(linksOf(document), span).map((link) => ({
        ...link,
        text: linkKey(context, source, link),
      }));
      return squeezed(applyReplacements(document.text, links, span));
    };
    const definitions = new Map(
      definitionsOf(document)
        .toReversed()
        .map((one) => [one.label, textOf(one)]),
    );
    return piecesOf(document)
      .flatMap(({ node, list }) => (list ? node : node.kind === "HorizontalRule" ? [] : partsOf(document, node)))
      .map(({ start, end }) => {
        const used = startingIn(referencesOf(document), { start, end }).map(({ label }) => definitions.get(label));
        return { start, end, key: [textOf({ start, end }), ...used].join("\n") };
      });
  });
  return { context, statementsOf };
}

/** A link that follows its heading to another file is still the same link. */
function linkKey(context: Context, source: Source, link: Link): string {
  const place = placeOf(context, source.path, link);
  if (!place) return link.target;
  const target = place.fragment && !link.isMention ? context.sourceAt(place.path) : undefined;
  const anchor = target && isMarkdown(target.document) && anchorNamed(target.document, place.fragment);
  return anchor ? `#${anchor.name}` : `${place.path}#${place.fragment}`;
}

function isDead(context: Context, source: Source, link: Link): boolean {
  const place = placeOf(context, source.path, link);
  if (!place) return false;
  const target = place.fragment ? context.sourceAt(place.path) : undefined;
  if (target && isMarkdown(target.document)) return !anchorNamed(target.document, place.fragment);
  return !attempted(() => context.resolve(place.path));
}

/** `spans` are in the order of the text. */
function meets(spans: readonly Span[], span: Span): boolean {
  const next = countBefore(spans, span.end);
  return spans.slice(Math.max(0, next - 2), next).some((other) => overlaps(other, span));
}

function sourcesAt({ sourceAt }: Context, paths: readonly string[]): Source[] {
  return paths.flatMap((path) => sourceAt(path) ?? []);
}
