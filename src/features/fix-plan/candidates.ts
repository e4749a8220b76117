// Every step that a plan could take. None depends on the target, so an id means the same in every run.
import { onDisk } from "../../audit/loaded";
import { firstOfEach } from "../../base/lists";
import { wholeOf, type Document, type Span } from "../../base/text/document";
import type { Block } from "../../base/text/markdown";
import { contains, linesOf, overlaps } from "../../base/text/ranges";
import { hasKeptSection, isProtected } from "../markdown/protected";
import { headingsOf, isMarkdown, isTitle, type Heading } from "../markdown/headings";
import {
  blocksWithin,
  FEWEST_CHARACTERS,
  isSelfContained,
  movableRuns,
  pieceOf,
  runsBetween,
  sectionPiece,
  type Piece,
} from "../fixes/pieces";
import {
  distinct,
  subjectOf,
  type Context,
  type Draft,
  type Load,
  type Proposal,
  type Subject,
} from "../fixes/proposal";
import { isMainFile, POINTER } from "../fixes/pointer";
import { duplicateProposals } from "../fixes/proposals/duplicates";
import { importSiteOf, linkProposal } from "../fixes/proposals/imports";
import { inStartFolder, isMovable, nameOfPiece, toReference, toRule } from "../fixes/proposals/moves";
import { ruleProposals } from "../fixes/proposals/rules";
import { hasWarningHeading, insists, referenceKindOf, RISK, riskOf, type Risk } from "./risk";
import { globsAbout } from "./scope";

/** A span of the file at a real path. */
export interface Stretch extends Span {
  readonly path: string;
  readonly document: Document;
}

export interface Candidate extends Proposal {
  /** The real path of the file that `line` is in. */
  readonly path: string;
  readonly risk: Risk;
  /** The text that is no longer sent afterwards. A step takes the place of those that lie in it. */
  readonly takes: readonly Stretch[];
}

const LONG_TEXT = 3000;
/** The shares of a long text, from its end, that are offered. */
const ENDS = [3 / 4, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32];

export function candidatesIn(context: Context): Candidate[] {
  const subjects = [...context.loadsByPath]
    .filter(([, loads]) => loads.some(({ row }) => row.entry.tier === "always"))
    .map(([path]) => subjectOf(context, path));
  return distinct([
    ...subjects.flatMap(duplicateCandidates),
    ...context.imports.flatMap((load) => importCandidate(context, load) ?? []),
    ...subjects.flatMap((subject) => [...ruleCandidates(subject), ...moveCandidates(subject)]),
  ]);
}

function duplicateCandidates(subject: Subject): Candidate[] {
  return distinct(duplicateProposals(subject)).flatMap((proposal) => {
    const draft = proposal.draft([]);
    const changed = draft?.change.changed;
    if (changed?.path !== subject.realPath) return [];
    const { path, document, replacements } = changed;
    const takes = replacements.map(({ start, end }) => ({ path, document, start, end }));
    return { ...proposal, draft: () => draft, path, risk: RISK.duplicate, takes };
  });
}

function importCandidate(context: Context, load: Load): Candidate | undefined {
  // An import of a main file is how an agent gets its instructions at all.
  const site = isMainFile(load.row.path) ? undefined : importSiteOf(context, load);
  const proposal = site && linkProposal(context, site);
  if (!proposal) return undefined;
  return { ...proposal, path: site.path, risk: riskOfFile(load), takes: [site, wholeFile(context, load)] };
}

function riskOfFile({ document }: Load): Risk {
  const piece = isMarkdown(document) ? wholePiece(document) : undefined;
  return piece ? riskOf(document, piece) : RISK.reference;
}

function wholeFile({ audit }: Context, { row, document }: Load): Stretch {
  return { path: onDisk(audit.workspace, row, document), document, ...wholeOf(document) };
}

/** A rule that is all about some paths is scoped where it is. */
function ruleCandidates(subject: Subject): Candidate[] {
  const [proposal] = ruleProposals(subject);
  const document = subject.loads[0]?.document;
  // A link to moved text has to be sent for all files.
  const piece = proposal && document && !POINTER.test(document.text) ? wholePiece(document) : undefined;
  const globs = document && piece && !hasWarningHeading(piece) ? globsAbout(subject, document, piece) : [];
  if (!proposal || !document || globs.length === 0) return [];
  const draft = (): Draft | undefined => {
    const scoped = proposal.draft(globs);
    return scoped && { ...scoped, action: `Scope ${subject.path} to ${globs.join(", ")}` };
  };
  const path = subject.realPath;
  return [{ ...proposal, draft, path, risk: RISK.scoped, takes: [{ path, document, ...wholeOf(document) }] }];
}

function moveCandidates(subject: Subject): Candidate[] {
  const loads = subject.loads.filter(isMovable);
  const document = loads[0]?.document;
  if (!document) return [];
  const path = subject.realPath;
  const imports = subject.imports.flatMap((load) => {
    const site = load.row.entry.importedAt;
    return site?.document.content === document.content ? { ...site, load } : [];
  });
  const writer = loads.find(({ measurement }) => measurement.agent.authoring?.scopedRule)?.measurement;
  const syntax = writer?.agent.authoring?.scopedRule;
  const isRule = loads.every(({ row }) => row.entry.kind === "rule");

  const staying = imports.filter(({ load }) => isMainFile(load.row.path) || hasKeptSection(load.document));
  const opening = isRule ? undefined : openingOf(document);

  return piecesOf(document, isRule, staying).flatMap((piece): Candidate[] => {
    // What a moved import brings in is no longer sent either.
    const imported = imports.filter((site) => overlaps(site, piece)).map(({ load }) => load);
    const files = firstOfEach(
      imported.map((load) => wholeFile(subject, load)),
      (file) => file.path,
    );
    const movable = { subject, document, piece };
    const { start, end, heading, part } = piece;
    const lines = linesOf(document, { start: part ? start : (heading?.start ?? start), end });
    const common = { ...lines, path, takes: [{ path, document, start, end }, ...files] };
    const name = nameOfPiece(movable);

    const own = riskOf(document, piece);
    const isOpening = opening !== undefined && overlaps(opening, piece) && own !== RISK.reference;
    const isRaised = isOpening || imported.length > 0;
    const least = isOpening ? RISK.prohibitions : isRaised ? RISK.rules : own;
    const risk = Math.max(own, least, ...imported.map(riskOfFile)) as Risk;
    const draft: Proposal["draft"] = (_, taken) => toReference(movable, taken, isOpening || own >= RISK.rules);
    const moves: Candidate[] = [{ ...common, id: `move-to-reference:${name}`, kind: "move-to-reference", risk, draft }];

    const globs = syntax && !part && !isRaised && !hasWarningHeading(piece) ? globsAbout(subject, document, piece) : [];
    if (!writer || !syntax || globs.length === 0) return moves;
    const folder = inStartFolder(subject, writer, syntax.folder);
    const scoped: Proposal["draft"] = (_, taken) => toRule(movable, folder, syntax, globs, { isLinked: true, taken });
    return [{ ...common, id: `scope-rule:${name}`, kind: "scope-rule", risk: RISK.scoped, draft: scoped }, ...moves];
  });
}

/** What opens a file of instructions says what the project is, and holds for every task. */
function openingOf(document: Document): Block | undefined {
  const [first] = headingsOf(document);
  const blocks = blocksWithin(document, wholeOf(document));
  const opening = blocks[Number(first !== undefined && first.start === blocks[0]?.start && isTitle(document, first))];
  return opening?.token.type === "heading" ? undefined : opening;
}

/** For each heading: its section, its subsections, its own text, and the parts of that text that can go by themselves. */
function piecesOf(document: Document, mayMoveWhole: boolean, staying: readonly Span[]): Piece[] {
  const stays = (span: Span): boolean => staying.some((other) => overlaps(other, span));
  const headings = headingsOf(document);
  const opening = { start: 0, end: headings[0]?.start ?? document.text.length };
  const pieces = [undefined, ...headings].flatMap((above) => {
    // Text that follows a generated block is not about the block's last heading.
    const heading = above && headings.findLast((other) => other.start <= above.start && !isProtected(document, other));
    const isWholeFile = heading && heading.subheadings > 0 && isTitle(document, heading);
    const runs = movableRuns(document, blocksWithin(document, above?.own ?? opening).slice(above ? 1 : 0)).flatMap(
      (run) => runsBetween(run, stays),
    );
    const section = heading && (mayMoveWhole || !isWholeFile) ? sectionPiece(document, heading) : undefined;
    const subsections = section?.blocks.filter(({ start }) => start >= (heading?.own.end ?? 0)) ?? [];
    const parts = [
      heading && heading.subheadings > 1 ? pieceOf(document, heading, subsections, "the subsections") : undefined,
      ...runs.flatMap((run) => partsOf(document, heading, run)),
    ];
    // A part that leaves only a line or two, and nothing that matters more, would just break the section up.
    const isAsGood = (part: Piece): boolean =>
      section !== undefined &&
      !stays(section) &&
      contains(section, part) &&
      lengthOf(section.blocks) - lengthOf(part.blocks) < FEWEST_CHARACTERS / 2 &&
      riskOf(document, section) <= riskOf(document, part);
    return [section ?? [], parts.filter((part) => part !== undefined).filter((part) => !isAsGood(part))].flat();
  });
  return firstOfEach(
    pieces.filter((piece) => !stays(piece)),
    ({ start, end }) => `${start} ${end}`,
  );
}

function partsOf(document: Document, heading: Heading | undefined, run: readonly Block[]): Piece[] {
  const items = run.flatMap((block) => itemsOf(document, block));
  const stretches = betweenRules(document, items);
  return [
    ...referenceRuns(document, run),
    ...[run, ...stretches].map((blocks) => ({ blocks, kind: "the details" })),
    ...[items, ...stretches]
      .flatMap((blocks) => endsOf(document, blocks))
      .map((blocks) => ({ blocks, kind: "more details" })),
  ].flatMap(
    ({ blocks, kind }) => (isSelfContained(document, run, blocks) && pieceOf(document, heading, blocks, kind)) || [],
  );
}

/** A long list of bullets can be parted between any two. */
function itemsOf(document: Document, block: Block): Block[] {
  if (block.token.type !== "list" || block.token.ordered || !isLong(document, [block])) return [block];
  let end = block.start;
  return document.text
    .slice(block.start, block.end)
    .split(/(?<=\n)(?=[-*+] )/)
    .map((item) => ({ ...block, start: end, end: (end += item.length) - item.length + item.trimEnd().length }));
}

/** Neighbouring blocks of reference material, with the short lines between them. Each is named after its longest. */
function referenceRuns(document: Document, run: readonly Block[]): { blocks: Block[]; kind: string }[] {
  const runs: { blocks: Block[]; kind: string; longest: number }[] = [];
  let between: Block[] | undefined;
  for (const block of run) {
    const kind = referenceKindOf(document, block);
    const length = block.end - block.start;
    const last = between && runs.at(-1);
    if (kind === undefined) {
      const isLeadIn = between?.length === 0 && length < 120 && !insists(document.text.slice(block.start, block.end));
      between = isLeadIn ? [block] : undefined;
      continue;
    }
    if (!last) runs.push({ blocks: [block], kind, longest: length });
    last?.blocks.push(...(between ?? []), block);
    if (last && length > last.longest) Object.assign(last, { kind, longest: length });
    between = [];
  }
  return runs;
}

/** The longest stretches that insist on nothing, so that a prohibition can stay while what is around it goes. */
function betweenRules({ text }: Document, run: readonly Block[]): Block[][] {
  let isRule = false;
  const runs = runsBetween(run, ({ token, start, end }, at) => {
    // "Never do this:" is nothing without what follows it.
    const isLedByRule = isRule && /[:：]\W*$/.test(text.slice(run[at - 1]?.start, run[at - 1]?.end));
    return (isRule = isLedByRule || (token.type !== "code" && insists(text.slice(start, end))));
  });
  return runs
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .filter((blocks, at) => lengthOf(blocks) >= (at === 0 ? 2 * FEWEST_CHARACTERS : LONG_TEXT / 2));
}

function lengthOf(blocks: readonly Block[]): number {
  return (blocks.at(-1)?.end ?? 0) - (blocks[0]?.start ?? 0);
}

/** Such a text is also offered in parts, so that a small need does not move all of it. */
function isLong({ text }: Document, blocks: readonly Block[]): boolean {
  return lengthOf(blocks) >= Math.min(LONG_TEXT, Math.max(LONG_TEXT / 2, text.length / 2));
}

function endsOf(document: Document, run: readonly Block[]): Block[][] {
  const [length, last] = [lengthOf(run), run.at(-1)?.end ?? 0];
  const shares = isLong(document, run) ? ENDS.filter((share) => share * length >= LONG_TEXT / 6) : [];
  return shares.map((share) => run.filter(({ end }, at) => at > 0 && end > last - share * length));
}

function wholePiece(document: Document): Piece | undefined {
  const [first] = headingsOf(document);
  const blocks = blocksWithin(document, wholeOf(document));
  const hasTitle = first !== undefined && blocks[0]?.start === first.start;
  return pieceOf(document, hasTitle ? first : undefined, blocks.slice(Number(hasTitle)));
}
