// `@` before the name of a file that exists, written so that the agent does not import it.
import { relative } from "pathe";
import { documentOf, lineAt, parsedOnce, type Document } from "../../base/text/document";
import { applyReplacements, type Replacement } from "../../base/text/edits";
import { labelledTokens } from "../../base/text/numbers";
import { repairOf } from "../../base/text/repair";
import { LIMITS } from "../../files/files";
import { childOf, isWithin, parentOf } from "../../files/paths";
import type { Scan } from "../scan";

/** What follows an `@` that is no part of a word or an address, and is not escaped. */
const CANDIDATE = /(?<![\w\\/@.%+-])@(?=(import +|["' ]|)([^\s`@][^\n`@]{0,255}))/g;
const DOCUMENT_END = /\.(?:md|txt)(?![\w/-]|\.\w)/i;
/** "See @package.json." works in some agents, so its author is unlikely to know that it fails in others. */
const OTHER_FILE = /^[^\s#]+\.\w+(?=[.,:;!?)\]}]+(?:\s|$)|#)/;
const WRAPPERS = ["**", "*", '"', "'"];
const MOST_CANDIDATES = 100;

interface Candidate {
  readonly start: number;
  readonly end: number;
  /** What stands between the `@` and the path. */
  readonly lead: string;
  readonly written: string;
}

/** What this needs of an agent's imports. */
export interface ImportSyntax {
  readonly agentName: string;
  readonly referencesIn: (document: Document) => readonly { readonly start: number; readonly target: string }[];
  readonly atSign?: { readonly escapesSpaces: boolean };
}

const candidatesIn = parsedOnce((text): Candidate[] => {
  const candidates: Candidate[] = [];
  for (const { 1: lead = "", 2: rest = "", index: start } of text.matchAll(CANDIDATE)) {
    const ending = DOCUMENT_END.exec(rest);
    const written = OTHER_FILE.exec(rest)?.[0] ?? (ending && rest.slice(0, ending.index + ending[0].length));
    if (!written) continue;
    const before = text.slice(Math.max(0, start - 1000), start).replace(/^.*\n/s, "");
    const end = start + 1 + lead.length + written.length;
    const isInCode = before.split("`").length % 2 === 0;
    if (isInCode || text.startsWith("](", end) || written.split("/").length > LIMITS.folderDepth) continue;
    if (candidates.push({ start, end, lead, written }) === MOST_CANDIDATES) break;
  }
  return candidates;
});

/** A file that an `@` names, from the importer's folder or from the root. */
export interface StrayImport extends Candidate {
  readonly path: string;
  readonly isFromRoot: boolean;
}

/** Those that the agent would follow if they were written plainly, so none in code or in a comment. */
export function strayImports(
  scan: Scan,
  importer: Document,
  syntax: ImportSyntax,
  pathOf: (written: string) => string,
): StrayImport[] {
  const named = candidatesIn(importer).flatMap((candidate): StrayImport[] => {
    const name = candidate.written.replace(/\\ |%20/g, " ").replaceAll("\\", "/");
    const paths = [pathOf(name), ...(/^[.~]{1,2}\//.test(name) ? [] : [childOf(scan.root, name.replace(/^\//, ""))])];
    const path = paths.find((one) => isWithin(scan.root, one) && !one.includes("/../") && isFile(scan, one));
    return path === undefined ? [] : [{ ...candidate, path, isFromRoot: path !== paths[0] }];
  });
  const followed = new Map(named.length > 0 ? syntax.referencesIn(importer).map((one) => [one.start, one.target]) : []);
  const strays = named.filter(({ start, path, written }) => {
    const target = followed.get(start);
    // The name of a source file in brackets or quotes is only a mention. A byte order mark has a note of its own.
    if (target === undefined && (!DOCUMENT_END.test(written) || (start === 0 && importer.hasBom))) return false;
    const isFollowed = target !== undefined && !target.includes("\\") && isFile(scan, pathOf(target));
    return !isFollowed && scan.find(path)?.realPath !== importer.realPath;
  });
  const plainly = strays.map(({ start, end }, at) => ({ start, end, text: ` @./stray-${at}.md ` }));
  const found = strays.length > 0 ? targetsAfter(importer, plainly, syntax) : [];
  return strays.filter((_, at) => found.includes(`./stray-${at}.md`));
}

export function noteStrayImport(scan: Scan, importer: Document, syntax: ImportSyntax, stray: StrayImport): void {
  const { start, path, written } = stray;
  const document = scan.readAsSaved(path);
  if (!document?.text.trim()) return;
  const tokens = scan.at.count(document.text);
  const fix = rewritten(importer, stray, syntax);
  const spelled = fix.text.trim();
  const works = targetsAfter(importer, [fix], syntax).includes(spelled.slice(1).replaceAll("\\ ", " "));
  const advice = works ? `Write ${spelled}, with white space around it` : "Rename the file";
  scan.note({
    code: "broken-import",
    path: importer.path,
    line: lineAt(importer, start),
    message: `${syntax.agentName} does not import ${scan.display(path)} (${labelledTokens(tokens, "estimate")}): ${whyStray(importer, stray)}. ${advice}.`,
    name: written,
    tokens,
    unlessLoaded: document.realPath,
    ...(works && { repair: repairOf(`Import ${scan.display(path)}`, importer, [fix]) }),
  });
}

function whyStray({ text }: Document, { start, end, lead, written, isFromRoot }: StrayImport): string {
  if (lead !== "") return "the path must follow the @ at once";
  if (isFromRoot) return "an import's path starts from the folder of the file that it is in";
  if (/ |%20/.test(written)) return "a space ends the path";
  if (written.includes("\\")) return "a backslash does not separate folders on every system";
  if (/\S/.test(text.charAt(start - 1))) return `${text.charAt(start - 1)} stands right before the @`;
  const tail = /^\S{1,20}/.exec(text.slice(end))?.[0];
  return tail ? `it takes ${tail} for a part of the name` : "the path must start with ./";
}

/** Marks that enclose only the import go with it, since spaces inside them would undo them. */
function rewritten(importer: Document, stray: StrayImport, { atSign }: ImportSyntax): Replacement {
  const { text } = importer;
  const wrapper = WRAPPERS.find((mark) => text.endsWith(mark, stray.start) && text.startsWith(mark, stray.end)) ?? "";
  const closing = /^["']$/.test(stray.lead) && text.startsWith(stray.lead, stray.end) ? 1 : 0;
  const [start, end] = [stray.start - wrapper.length, stray.end + wrapper.length + closing];
  const path = relative(parentOf(importer.realPath), stray.path).replace(/^(?![a-z.])/i, "./");
  const spaceAt = (offset: number): string => (/\S/.test(text.charAt(offset)) ? " " : "");
  const spelled = atSign?.escapesSpaces ? path.replaceAll(" ", "\\ ") : path;
  return { start, end, text: `${spaceAt(start - 1)}@${spelled}${spaceAt(end)}` };
}

function targetsAfter(importer: Document, edits: readonly Replacement[], { referencesIn }: ImportSyntax): string[] {
  const content = { ...importer.content, text: applyReplacements(importer.text, edits) };
  return referencesIn(documentOf(content, importer.path, importer.realPath)).map(({ target }) => target);
}

function isFile(scan: Scan, path: string): boolean {
  return scan.find(path)?.stat.kind === "file";
}
