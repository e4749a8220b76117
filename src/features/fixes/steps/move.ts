// The three steps that take text to other files: move, scope and skill.
import type { Authoring } from "../../../agents/agent";
import type { Measurement } from "../../../audit/measurement";
import { attempted } from "../../../base/errors";
import { onceForEach } from "../../../base/lists";
import { globFault } from "../../../files/glob";
import { absolutePath, below, childOf } from "../../../files/paths";
import { headingsOver, topicsOver } from "../../markdown/headings";
import { leadsOf } from "../../markdown/leads";
import { piecesOf, type Piece } from "../../markdown/pieces";
import { isProtected } from "../../markdown/protected";
import { startingIn } from "../../markdown/spans";
import { isHeading, sourceOf } from "../../markdown/tree";
import { globAsMeant } from "../../mistakes/globs";
import { bytesAfter } from "../../../files/change";
import { contextOf, sendersOf, type Context, type Source } from "../context";
import type { Change, Cut, Draft, Extract, Home } from "../draft";
import { ownerOf, referenceFolderOf, writablePath } from "../new-file";
import type { StepOf } from "../plan";
import { refuse } from "../plan-error";
import {
  joinedId,
  labelsOf,
  requireEditable,
  sectionPieces,
  textsNamed,
  withoutStrayLabels,
  type Texts,
} from "../texts";
import { withoutCopies } from "./copies";
import { withFields, yamlString } from "./frontmatter";
import { isListing } from "./listing";
import { labelOf, startOf } from "./titles";
import { checkedWhen, pointerTo } from "./words";

export function draftMove(context: Context, { text, to, when }: StepOf<"move">): Draft {
  const texts = textsNamed(context, text);
  const path = writablePath(context, absolutePath(to, context.root, context.audit.workspace.home));
  const page = context.sourceAt(path);
  if (page) requireEditable(page);
  if (page && sendersOf(context, page).length > 0)
    refuse(`${page.name} is itself loaded on every request. Give another page.`);
  const isSafe = [...texts].every(([{ document }, pieces]) => pieces.every(({ node }) => isListing(document, node)));
  const isPrivate = [...texts.keys()].some((source) => context.isIgnored(source.path));
  const caveat = isPrivate ? " (git ignores the old file, but not the new one)" : "";
  return {
    id: `move-to-reference:${joinedId(text)}`,
    kind: "move-to-reference",
    title: `Move ${labelOf(texts)} to ${page ? "the end of " : ""}${context.nameOf(path)}${caveat}`,
    safety: isSafe && !isPrivate ? "safe" : "unsafe",
    at: startOf(texts),
    change: moved(context, texts, [{ path }], new Set(), when),
  };
}

export function draftScope(context: Context, { text, name, paths, when }: StepOf<"scope">): Draft {
  const texts = textsNamed(context, text);
  const at = startOf(texts);
  const owner = ownerOf(context, at.source);
  const globs = paths.map((glob) => globIn(context, owner, glob));
  const shown = paths.join(", ");
  const draft = { id: `scope-rule:${joinedId(text)}`, kind: "scope-rule", safety: "unsafe", at } as const;

  const inPlace = ruleScopedInPlace(context, texts, globs);
  if (inPlace) return { ...draft, title: `Scope ${at.source.name} to ${shown}`, change: inPlace };
  const { homes, readers } = homesFor(context, texts, name, ({ scopedRule: rule }) => {
    const file = rule && `${rule.folder}/${name}${rule.extension.replace(/^\.?/, ".")}`;
    return file === undefined ? undefined : { path: childOf(owner, file), frontmatter: rule?.frontmatter(globs) };
  });
  const change = moved(context, texts, homes, readers, when ?? paths.map((glob) => `\`${glob}\``).join(", "));
  return { ...draft, title: `Scope ${labelOf(texts)} to ${shown}, in ${namesOf(context, homes)}`, change };
}

export function draftSkill(context: Context, { text, name, when }: StepOf<"skill">): Draft {
  if (!/^[a-z\d-]+$/.test(name)) refuse('A skill\'s "name" takes only small ASCII letters, digits and hyphens.');
  const texts = textsNamed(context, text);
  const at = startOf(texts);
  const isTaken = [...context.loads.values()].flat().some(({ row }) => row.entry.name === name);
  if (isTaken) refuse(`A skill, command or subagent is named ${name} already. Give another name.`);
  // YAML would read some names as a number, a date, a boolean or null.
  const yamlName = /^\d|^(?:true|false|null|yes|no|on|off|y|n)$/.test(name) ? `"${name}"` : name;
  const frontmatter = [`name: ${yamlName}`, `description: ${yamlString(checkedWhen(when))}`];
  const { homes, readers } = homesFor(context, texts, name, ({ skillsFolder: folder }) =>
    folder === undefined
      ? undefined
      : { path: childOf(ownerOf(context, at.source), `${folder}/${name}/SKILL.md`), frontmatter },
  );
  return {
    id: `make-skill:${joinedId(text)}`,
    kind: "make-skill",
    title: `Turn ${labelOf(texts)} into a skill, in ${namesOf(context, homes)}`,
    safety: "unsafe",
    at,
    change: moved(context, texts, homes, readers, when),
  };
}

/** A plan gives globs from the root, and a rule in a subfolder takes them from there. */
function globIn({ root, resolve }: Context, owner: string, typed: string): string {
  const isFolder = (base: string, name: string): boolean =>
    attempted(() => resolve(absolutePath(name, base, base)))?.stat.kind === "folder";
  if (/^[/!~]|(?:^|[/\\])\.\.(?:[/\\]|$)|["'`]|[:\s]#|:\s|---/.test(typed))
    refuse(`${typed} is no glob from the project's root, such as src/api/**.`);
  const glob = globAsMeant(typed, typed.endsWith("/") || isFolder(root, typed));
  const fault = globFault(glob);
  if (fault) refuse(fault);
  const [folder, top = ""] = [below(root, owner), glob.split("/")[0]];
  if (glob.startsWith(`${folder}/`)) return glob.slice(folder.length + 1);
  if (isFolder(root, top) && !isFolder(owner, top))
    refuse(`${typed} is not within ${folder}, which the text is for. Give a glob that starts with ${folder}/.`);
  return glob;
}

/** A rule that is named whole keeps its file, where every agent that is sent it has one way to scope it. */
function ruleScopedInPlace(context: Context, texts: Texts, globs: readonly string[]): Change | undefined {
  const { source } = startOf(texts);
  if (texts.size > 1 || texts.get(source)?.length !== piecesOf(source.document).length) return undefined;
  const loads = sendersOf(context, source);
  const rules = loads.map(({ measurement }) => measurement.agent.authoring?.scopedRule);
  const rule = rules.find((one) => one && `/${source.name}`.includes(`/${one.folder}/`));
  if (!rule || loads.some(({ row }) => row.entry.kind !== "rule")) return undefined;
  return { edits: withFields(source, rule.frontmatter(globs)), isTrusted: true };
}

/** A file for each agent that is sent the text, unless it reads another's. With none, the text goes to a plain page. */
function homesFor(
  context: Context,
  texts: Texts,
  name: string,
  homeIn: (authoring: Authoring) => Home | undefined,
): { homes: Home[]; readers: Set<Measurement> } {
  const senders = new Set(
    [...texts.keys()].flatMap((source) => sendersOf(context, source).map((load) => load.measurement)),
  );
  const [homes, readers] = [new Array<Home>(), new Set<Measurement>()];
  const add = (wanted: Home): Home => {
    const home = { ...wanted, path: writablePath(context, wanted.path) };
    if (context.sourceAt(home.path))
      refuse(`${context.nameOf(home.path)} exists. Give another name, or move the text to it.`);
    return home;
  };
  for (const sender of senders) {
    const wanted = readers.has(sender) ? undefined : homeIn(sender.agent.authoring ?? {});
    const home = wanted && add(wanted);
    const found = home ? (senders.size > 1 ? readersOf(context, home) : [sender]) : [];
    if (home && found.includes(sender)) homes.push(home);
    if (found.includes(sender)) for (const reader of found) readers.add(reader);
  }
  if (homes.length === 0)
    homes.push(add({ path: childOf(referenceFolderOf(context, startOf(texts).source), `${name}.md`) }));
  return { homes, readers };
}

function readersOf({ auditor, audit }: Context, { path, frontmatter = [] }: Home): Measurement[] {
  const after = `---\n${frontmatter.join("\n")}\n---\nText.\n`;
  const fork = contextOf(auditor.fork(bytesAfter([{ path, before: null, after, hasBom: false }])));
  const source = fork.sourceAt(path);
  const loads = ((source && fork.loads.get(source)) ?? []).filter(({ row }) => row.entry.tier !== "manual");
  return audit.measurements.filter(({ report: { agent, cwd } }) =>
    loads.some(({ measurement: { report } }) => report.agent === agent && report.cwd === cwd),
  );
}

/** `readers` find a home by themselves. Every other agent that is sent some of the text gets one pointer. */
function moved(
  context: Context,
  texts: Texts,
  homes: readonly Home[],
  readers: ReadonlySet<Measurement>,
  when?: string,
): Change {
  const [extracts, cuts] = [new Array<Extract>(), new Array<Cut>()];
  // A pointer in one folder's file is not seen by an agent that starts in another.
  const toldIn = onceForEach((_owner: string) => new Set(readers));
  for (const [source, named] of texts) {
    const { document } = source;
    const { free, copied } = withLeads(source, named);
    const { going, over } = withHeadings(source, free);
    if (going.every(({ node }) => isHeading(node)))
      refuse(`There is no text to move in ${source.name}: a heading or an opening line stays with what follows it.`);

    const told = toldIn(ownerOf(context, source));
    const senders = sendersOf(context, source).map(({ measurement }) => measurement);
    // A file that would be left empty says where its text went.
    const isEmptied = readers.size === 0 && going.length === piecesOf(document).length;
    const pointer =
      isEmptied || senders.some((sender) => !told.has(sender))
        ? pointerTo(context, source, homes[0]?.path ?? "", when)
        : undefined;
    for (const sender of senders) told.add(sender);
    // Without its heading, the pointer would seem to belong to the section above.
    const leaving = going.slice(Number(pointer !== undefined && going[0] !== undefined && isHeading(going[0].node)));
    const labels = leaving.flatMap((piece) => labelsOf(document).get(piece) ?? []);
    const inOrder = (...groups: Piece[][]): Piece[] => [...new Set(groups.flat())].sort((a, b) => a.start - b.start);
    cuts.push(...cutsOf(source, inOrder(leaving, labels), pointer));

    const spans = inOrder(going, over, [...copied], labels);
    const isText = ({ node }: Piece): boolean => node.kind !== "HorizontalRule";
    extracts.push({ source, spans: spans.slice(spans.findIndex(isText), spans.findLastIndex(isText) + 1) });
  }
  return { cuts, move: { extracts: withoutCopies(extracts), homes } };
}

/** `text` stands in the place of the first, as an item if that is one and its list goes on. */
export function cutsOf(source: Source, pieces: readonly Piece[], text: string | undefined): Cut[] {
  const list = pieces[0]?.list;
  const isInList = list !== undefined && pieces.filter((piece) => piece.list === list).length < list.children.length;
  return pieces.map(({ start, end, node }, at): Cut => {
    if (at > 0 || text === undefined) return { source, start, end };
    const isItem = /^\s*(?:[-*+]|\d+[.)]) /.test(text);
    if (!isInList || isItem || /^#|\n/.test(text)) return { source, start, end, text, isInList: isInList && isItem };
    const marker = sourceOf(source.document, { start, end: node.children[0]?.end ?? start });
    return { source, start, end, text: `${marker} ${text}`, isInList };
  });
}

/** A lead goes when it is named with all that it leads. Else it stays, and is copied with what goes. */
function withLeads({ document }: Source, named: readonly Piece[]): { free: Piece[]; copied: Set<Piece> } {
  const [going, copied] = [new Set(named), new Set<Piece>()];
  for (const lead of leadsOf(document)) {
    const taken = startingIn(named, lead);
    const isWhole = taken.length === startingIn(piecesOf(document), lead).length;
    if (isWhole && [...lead.pieces, ...taken].every((piece) => going.has(piece))) continue;
    for (const piece of lead.pieces) going.delete(piece);
    if (taken.some((piece) => going.has(piece))) for (const piece of lead.pieces) copied.add(piece);
  }
  return { free: [...going], copied };
}

/** A heading goes when all that is under it does. Else it stays, and is copied over what goes. */
function withHeadings(source: Source, named: readonly Piece[]): { going: Piece[]; over: Piece[] } {
  const { document } = source;
  const going = new Set(named);
  const topics = new Set(named.flatMap(({ node }) => topicsOver(document, node.start)));
  const over: Piece[] = [];
  const deepestFirst = [...new Set(named.flatMap(({ node }) => headingsOver(document, node.start)))].sort(
    (a, b) => b.depth - a.depth,
  );
  for (const heading of deepestFirst) {
    const [own, ...under] = sectionPieces(source, heading);
    const rest = withoutStrayLabels(document, under).filter((piece) => !going.has(piece));
    if (!own) continue;
    if (rest.every(({ node }) => node.kind === "HorizontalRule") && (topics.has(heading) || going.has(own)))
      going.add(own);
    else {
      going.delete(own);
      // One in a generated block says nothing of the text after that block.
      if (topics.has(heading) && !isProtected(document, own)) over.push(own);
    }
  }
  return { going: [...going].sort((a, b) => a.start - b.start), over };
}

function namesOf({ nameOf }: Context, homes: readonly Home[]): string {
  return homes.map(({ path }) => nameOf(path)).join(" and ");
}
