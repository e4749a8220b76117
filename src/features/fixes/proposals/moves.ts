import type { Agent, Authoring } from "../../../agents/agent";
import { excerptsOf, type Loaded } from "../../../audit/loaded";
import type { Measurement } from "../../../audit/measurement";
import { derivedOnce, lineAt, type Document } from "../../../base/text/document";
import { linesOf, overlaps } from "../../../base/text/ranges";
import { absolutePath, below, childOf, isInRoot, nameOf, parentOf } from "../../../files/paths";
import { fragmentsOf } from "../../markdown/anchors";
import { addressOf, markdownLink } from "../../markdown/links";
import { isEditable } from "../../markdown/protected";
import { headingsOf, isMarkdown, isTitle, type Heading } from "../../markdown/headings";
import type { Move } from "../change";
import type { FixKind } from "../fix";
import { freePath, skillNameOf, slugOf } from "../new-file";
import { sectionPiece, type Piece } from "../pieces";
import { plain, topicsOf, whenToRead } from "../pointer";
import { quoted, type Context, type Draft, type Proposal, type Subject } from "../proposal";

/** Not "docs", which is often published as a site. */
const REFERENCE_FOLDER = "agent-docs";

/** A piece of the subject. */
export interface Movable {
  readonly subject: Subject;
  readonly document: Document;
  readonly piece: Piece;
}

/** For each section that is sent, the ways of sending it only when it is needed. Each is offered on its own lines. */
export function moveProposals(subject: Subject): Proposal[] {
  const loads = subject.loads.filter(isMovable);
  // A skill and a rule for each of many agents would crowd the menu, so the agent that is shown has it to itself.
  const isShown = ({ id }: Agent): boolean => id === subject.shown?.agent;
  const hasShown = loads.some(({ measurement }) => isShown(measurement.agent));
  return loads.flatMap((load) => {
    const { measurement, row, document } = load;
    const { skillsFolder, scopedRule } =
      ((!hasShown || isShown(measurement.agent)) && measurement.agent.authoring) || {};
    return [...movableSections(load)].flatMap(([heading, piece]) => {
      const movable = { subject, document, piece };
      const propose = (kind: FixKind, suffix: string, draft: Proposal["draft"]): Proposal => {
        return { id: `${kind}:${nameOfPiece(movable)}${suffix}`, kind, ...linesOf(document, heading.own), draft };
      };
      const proposals = [propose("move-to-reference", "", () => toReference(movable))];
      if (skillsFolder !== undefined) {
        const folder = inStartFolder(subject, measurement, skillsFolder);
        proposals.push(propose("make-skill", `:${folder}`, () => toSkill(movable, heading, folder, measurement)));
      }
      if (scopedRule && !(row.entry.kind === "rule" && isTitle(document, heading))) {
        const folder = inStartFolder(subject, measurement, scopedRule.folder);
        proposals.push(propose("scope-rule", `:${folder}`, (globs) => toRule(movable, folder, scopedRule, globs)));
      }
      return proposals;
    });
  });
}

/** A new file is shared, so personal text must not end up in one. */
export function isMovable({ row, scope, document }: Loaded): boolean {
  const isShared = scope === "project" && isInRoot(row.target ?? row.path);
  return row.entry.tier === "always" && isShared && isMarkdown(document) && isEditable(document);
}

/** The sections that an agent is sent, or would be but for a cap. */
export function movableSections({ row, document }: Loaded): Map<Heading, Piece> {
  const meant = [...excerptsOf(row), ...(row.entry.lost ?? [])];
  return new Map([...sectionPiecesOf(document)].filter(([heading]) => meant.some((span) => overlaps(span, heading))));
}

const sectionPiecesOf = derivedOnce(
  (document: Document) =>
    new Map(
      headingsOf(document).flatMap((heading) => {
        const piece =
          isTitle(document, heading) && heading.subheadings > 0 ? undefined : sectionPiece(document, heading);
        return piece ? [[heading, piece] as const] : [];
      }),
    ),
);

/** "AGENTS.md#testing", with the lines where it is only a part of the section. */
export function nameOfPiece({ subject, document, piece }: Movable): string {
  const { line, endLine } = linesOf(document, piece);
  const [, fragment] = [...fragmentsOf(document)].find(([{ start }]) => start === piece.heading?.start) ?? [];
  return `${subject.path}${fragment === undefined ? "" : `#${fragment}`}${piece.part ? `:${line}-${endLine}` : ""}`;
}

export function inStartFolder({ audit }: Subject, { report }: Measurement, folder: string): string {
  return absolutePath(`./${report.cwd}/${folder}`, audit.workspace.root, audit.workspace.home);
}

/** Where text from the file at a real path goes. */
export function referenceFolderOf({ audit: { workspace } }: Context, realPath: string): string {
  // An agent loads all that is in its own folders, and their names start with a dot.
  const owner = `/${below(workspace.root, parentOf(realPath))}`.replace(/\/\..*/, "");
  return childOf(workspace.root, `${owner}/${REFERENCE_FOLDER}`.slice(1));
}

export function toReference(movable: Movable, taken: readonly string[] = [], areRules = false): Draft | undefined {
  const { subject, document, piece } = movable;
  const path = freePath(subject, referenceFolderOf(subject, subject.realPath), fileNamesFor(movable), ".md", taken);
  if (path === undefined) return undefined;
  const label = piece.part ?? (areRules ? "these rules" : "this section");
  const action = `Move ${labelOf(movable)} to ${below(subject.audit.workspace.root, path)}${areRules ? " (includes rules)" : ""}`;
  return { ...behindLink(movable, path, [], label, whenToRead(document, piece, areRules)), action };
}

/** With `isLinked`, a link is left for the agents that do not read such rules. */
export function toRule(
  movable: Movable,
  folder: string,
  { extension, frontmatter }: NonNullable<Authoring["scopedRule"]>,
  globs: readonly string[],
  { isLinked = false, taken = [] }: { isLinked?: boolean; taken?: readonly string[] } = {},
): Draft | undefined {
  const { subject } = movable;
  const path = freePath(subject, folder, fileNamesFor(movable), extension.replace(/^\.?/, "."), taken);
  if (path === undefined) return undefined;
  const action = `Scope ${labelOf(movable)} to ${isLinked ? globs.join(", ") : "paths"}, as a rule in ${below(subject.audit.workspace.root, folder)}`;
  if (!isLinked) return { ...withHeading(movable, path, frontmatter(globs)), action };
  const when = `before you work on ${globs.map((glob) => `\`${glob}\``).join(" or ")}.`;
  return { ...behindLink(movable, path, frontmatter(globs), "these rules", when), action };
}

function toSkill(movable: Movable, heading: Heading, folder: string, { report }: Measurement): Draft | undefined {
  const { subject, document, piece } = movable;
  const names = report.entries.flatMap(({ name }) => name ?? []);
  const name = skillNameOf(plain(heading.title), document.text.slice(piece.start, piece.end));
  const skill = freePath(subject, folder, [name], "", names);
  if (skill === undefined) return undefined;
  // An agent picks a skill by its description alone.
  const description = `Use ${whenToRead(document, piece)}`;
  const frontmatter = [`name: ${asYaml(nameOf(skill))}`, `description: ${JSON.stringify(description)}`];
  const action = `Turn ${labelOf(movable)} into a skill in ${below(subject.audit.workspace.root, folder)}`;
  return { ...withHeading(movable, childOf(skill, "SKILL.md"), frontmatter), action };
}

/** The heading stays, over a line that says when to read the new file. */
function behindLink(
  movable: Movable,
  to: string,
  frontmatter: readonly string[],
  label: string,
  when: string,
): Omit<Draft, "action"> {
  const { subject, piece } = movable;
  const [path, address] = [below(subject.audit.workspace.root, to), addressOf(to, parentOf(subject.realPath))];
  // An agent may take a path to start at the root, so where that differs the link shows it both ways.
  const link = markdownLink(path === address ? label : path, address);
  const { start, end, heading: title } = piece;
  return {
    ...moved(movable, { start, end, to, frontmatter, title, pointer: `Read ${link} ${when}` }),
    reachedBy: "link",
  };
}

/** Nothing is left but the heading of a section that cannot move whole. */
function withHeading(movable: Movable, to: string, frontmatter: readonly string[]): Omit<Draft, "action"> {
  const { start, end, heading } = movable.piece;
  const isWhole = heading && /^[\s*_-]*$/.test(movable.document.text.slice(end, heading.section.end));
  const move = isWhole ? { ...heading.section, to, frontmatter } : { start, end, to, frontmatter, title: heading };
  return { ...moved(movable, move), reachedBy: { file: to } };
}

function moved({ subject, document }: Movable, move: Move): Pick<Draft, "change" | "scope"> {
  return { change: { changed: { path: subject.realPath, document, replacements: [], move } }, scope: "project" };
}

/** A subsection's one word needs its parent's: "commands-run". Reference material is named for what it is: "names-table". */
function fileNamesFor({ document, piece: { heading, part } }: Movable): string[] {
  const [own = "project-notes", parent] = topicsOf(document, heading).flatMap((topic) => slugOf(topic) ?? []);
  const kind = part === undefined || /details|subsections/.test(part) ? "" : part.replace(/^the /, "-");
  const names = parent === undefined ? [own] : [...(own.includes("-") ? [own] : []), `${parent}-${own}`];
  return names.map((name) => (name.includes(kind) ? name : name + kind));
}

function labelOf({ document, piece: { heading, part, start } }: Movable): string {
  if (!heading) return `${part ?? "the text"} at line ${lineAt(document, start)}`;
  return `${part ? `${part} under ` : ""}${quoted(heading.title)}`;
}

/** YAML would read some slugs as a number, a date, a boolean or null. */
function asYaml(slug: string): string {
  return /^\d|^(?:true|false|null|yes|no|on|off|y|n)$/.test(slug) ? `"${slug}"` : slug;
}
