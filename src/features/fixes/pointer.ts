// The words that tell an agent when to read text that it is no longer sent.
import { wholeOf, type Document, type Span } from "../../base/text/document";
import { contains } from "../../base/text/ranges";
import { nameOf } from "../../files/paths";
import { isProtected } from "../markdown/protected";
import { headingsOf, isTitle, type Heading } from "../markdown/headings";
import { isVague, taskNamedBy } from "./tasks";

const LONGEST_TOPIC = 80;
const LONGEST_CONTENTS = 100;

/** About what the line that stands in for moved text costs. */
export const POINTER_TOKENS = 35;

/** What the line that stands in for moved text looks like. No later plan moves it, so text is always one link away. */
export const POINTER = /^(?:[-*+] +)?Read \[[^\n]+\]\(\S+\) (?:when|before) /m;

/** "When you add a route:", and nothing after it but the list that it leads to. */
const CONDITION =
  /^\s*(When|Before)( [^,:\n[\]<@*]{8,80})(?:,.*)?:[ \t]*\r?\n(?:\s*\n)?(?:(?:[-*+]|\d+\.|[ \t]) .*(?:\r?\n|$))+\s*$/;

/** What a table's row or a list's item opens with: its first cell, code, or a bold label. */
const TERM =
  /^(?!.*\r?\n[ |:-]+\r?$)\|(?<cell>[^|\n]+)\||^[-*+] +(?:(?<code>`[^`\n]+`)|\*\*(?<label>[^*\n]+)(?::\*\*|\*\*:))/gm;

/** A stretch of a file, under its nearest heading. */
interface Text extends Span {
  readonly heading: Heading | undefined;
  readonly part?: string;
}

/** Whether a file of this name holds an agent's instructions for everything, and so has no one topic. */
export function isMainFile(path: string): boolean {
  return /^(?:(?:agents?|claude|gemini|copilot-instructions)(?:\.[\w-]+)?\.md|\.\w+rules)$/i.test(nameOf(path));
}

/** The headings that say what a text is about, nearest first. The title of a main file only names the project. */
export function topicsOf(document: Document, heading: Heading | undefined): string[] {
  const isMain = isMainFile(document.path);
  const topics = headingsOf(document)
    .filter((other) => heading && contains(other.section, heading) && !(isMain && isTitle(document, other)))
    .filter((other) => other === heading || !(isVague(other.title) || isProtected(document, other)))
    .map(({ title }) => plain(title))
    .filter((topic) => /\p{L}/u.test(topic));
  const name = plain(nameOf(document.path).replace(/\..*/, "").replace(/[-_]/g, " "));
  return topics.length > 0 || isMain || name === "" ? topics.reverse() : [name];
}

/**
 * The end of a sentence that starts "Read this": the text's own condition, else the task that its headings name, else
 * its topic. `areRules` has the agent read it before it acts, and not only when it wants to know something.
 */
export function whenToRead(document: Document, text: Text = wholeText(document), areRules = false): string {
  const source = document.text.slice(text.start, text.end);
  const [, opener, condition] = CONDITION.exec(source) ?? [];
  if (opener) return `${opener.toLowerCase()}${condition}.`;
  if (text.part === "the history") return "when you need to know what changed, and why.";

  const topics = topicsOf(document, text.heading);
  const task = taskNamedBy(topics);
  const subheadings = subheadingsIn(document, text);
  if (task) return `before you ${task}.${covering(subheadings)}`;
  const [own = "", parent] = topics;
  // One word, such as "CLI", says little without what it lies under.
  const topic = parent === undefined || own.includes(" ") ? own : `${own} (under ${parent})`;
  const contents = covering(subheadings.length > 0 ? subheadings : termsIn(source));
  if (topic === "") return `${areRules ? "before you start any task" : "when you need more detail"}.${contents}`;
  return `${areRules ? "before any work that involves" : "when the task involves"} ${topic}.${contents}`;
}

function wholeText(document: Document): Text {
  const [first] = headingsOf(document);
  const heading = first && isTitle(document, first) ? first : undefined;
  return { ...wholeOf(document), start: heading?.end ?? 0, heading };
}

/** The outermost of them. */
function subheadingsIn(document: Document, span: Span): string[] {
  const headings = headingsOf(document).filter((heading) => contains(span, heading));
  let end = 0;
  return headings.flatMap(({ start, section, title }) => {
    if (start < end) return [];
    end = section.end;
    return plain(title);
  });
}

/** One or two would pass for all that the text is about. */
function termsIn(source: string): string[] {
  const terms = [...source.matchAll(TERM)]
    .map(({ groups = {} }) => (groups.cell ?? groups.code ?? groups.label ?? "").trim())
    .map((term) => (/^`[^`@[]+`$/.test(term) ? term : plain(term)))
    .filter((term) => /\p{L}/u.test(term) && term.length <= LONGEST_TOPIC / 2);
  return new Set(terms).size >= 3 ? [...new Set(terms)] : [];
}

function covering(names: readonly string[]): string {
  let length = 0;
  const shown = names.filter((name) => (length += name.length + 2) <= LONGEST_CONTENTS);
  return shown.length > 0 ? ` It covers ${shown.join(", ")}${shown.length < names.length ? " and more" : ""}.` : "";
}

/** Without markup, numbering and remarks in brackets. An "@" would be taken for an import. */
export function plain(title: string): string {
  const words = title.replace(/\]\([^)]*\)|<[^<>]*>|\{#[^}]*\}|[[\]*`<>]/g, "").replace(/(?<!\S)@+/g, "");
  const bare = words.trim().replace(/^(?:\d+|[A-Z])\.\s+|^Step \d+[:.]\s+|\s+\([^()]*\)|[:：.]$/g, "");
  return Array.from(bare || words)
    .slice(0, LONGEST_TOPIC)
    .join("");
}
