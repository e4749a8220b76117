// Globs that do not match what their author meant. Each claim rests on a file that the agent's own matcher gets wrong.
import type { Observation } from "../../audit/findings";
import type { AuditMemo } from "../../audit/inputs";
import type { Loaded } from "../../audit/loaded";
import type { Measurement } from "../../audit/measurement";
import { lineAt, lineWith, type Document, type Span } from "../../base/text/document";
import { asList } from "../../base/text/fields";
import { frontmatterOf, parseYamlFields } from "../../base/text/frontmatter";
import { fieldSpan } from "../../base/text/meant-frontmatter";
import { labelledTokens } from "../../base/text/numbers";
import { repairOf, type Repair } from "../../base/text/repair";
import { examplesOf, globFault } from "../../files/glob";
import { matcherOf, scopeKey, type Scoped } from "../../files/matching";
import { sharedFiles } from "../references/named";
import { fileMatching, mayMatch } from "../references/project";

type Written = NonNullable<Loaded["row"]["entry"]["written"]>;

interface Correction {
  readonly why: string;
  readonly correct: (glob: string) => string;
  /** The glob is sound as it stands, so only a file of the project shows what was meant. */
  readonly needsFile?: true;
}

const FOLDER: Correction = {
  why: "a folder's name does not match the files in it",
  correct: (glob) => (/\*$|\.[^/]+$/.test(glob) ? glob : `${glob.replace(/\/$/, "")}/**`),
  needsFile: true,
};

/** In the order that they are made. */
const CORRECTIONS: readonly Correction[] = [
  { why: "it takes the brackets or quotes around it for part of the path", correct: unwrapped },
  { why: "a backslash does not separate folders", correct: (glob) => glob.replace(/\\+(?=[\w*])/g, "/") },
  { why: "a leading ./ matches no path", correct: (glob) => glob.replace(/^\.\//, "") },
  { why: "it takes a leading / for the top of the disk", correct: (glob) => glob.replace(/^\//, ""), needsFile: true },
  {
    why: "it does not know (a|b)",
    correct: (glob) => glob.replace(/[@+]?\(([^()]*\|[^()]*)\)/g, (_, all: string) => `{${all.replaceAll("|", ",")}}`),
  },
  {
    why: "it keeps a space in braces",
    correct: (glob) => glob.replace(/\{[^{}]*\}/g, (braces) => braces.replace(/, +/g, ",")),
  },
  {
    why: "it takes a name in square brackets for one of its letters",
    correct: (glob) =>
      glob
        .replace(/(?<=^|\/)\\?\[+(?=(?:\.{3})?\w{2,}\\?\]+[/.]|\w{2,}\\?\]$)/g, literalBrackets)
        .replaceAll("\\]", "]"),
    needsFile: true,
  },
  FOLDER,
];

/** For a glob that we write. Only the disk or a last slash tells a folder's name from a file's. */
export function globAsMeant(typed: string, isFolder = typed.endsWith("/")): string {
  return CORRECTIONS.reduce((glob, one) => (one === FOLDER && !isFolder ? glob : one.correct(glob)), typed);
}

const SCOPE_FIELD = /^(?:paths|globs|applyTo|fileMatchPattern)\b/m;
/** No glob is written for it. */
const UNRELATED_FILE = "unrelated-folder/unrelated.file-type";

interface Fault {
  readonly glob: string;
  readonly what: string;
  readonly corrected?: string;
}

export function globObservations(memo: AuditMemo, measurement: Measurement): Observation[] {
  const { agent, counter } = measurement;
  return sharedFiles(measurement).flatMap(({ row, document }): Observation[] => {
    const { entry, path, target } = row;
    const { kind, written, patterns = [] } = entry;
    if (entry.tier !== "conditional" || (kind !== "rule" && !written)) return [];
    const tokens = row.tokens ?? 0;
    const place = { path, ...(target && { target }), line: lineWith(document, SCOPE_FIELD), tokens };
    const amount = labelledTokens(tokens, counter.kind);
    const faults = written?.globs.flatMap((glob) => faultOf(memo, written, glob) ?? []) ?? [];
    if (faults.length > 0) {
      return faults.map(({ glob, what, corrected }): Observation => {
        const span = spanOf(document, glob);
        const repair = span && corrected !== undefined && repairFor(document, span, corrected);
        return {
          code: "misread",
          ...place,
          ...(span && { line: lineAt(document, span.start) }),
          message: `${agent.name} ${what.replace("%s", () => `${path} (${amount})`)}`,
          name: glob,
          ...(repair && { repair }),
        };
      });
    }
    if (kind !== "rule" || patterns.length === 0 || measurement.severities?.["stale-reference"] === "off") return [];
    if (mayMatch(memo, scopeKey(entry), written !== undefined)) return [];
    const other =
      written && fileMatching(memo, scopeKey({ ...entry, matching: { ...entry.matching, ignoreCase: true } }));
    const message = other
      ? `${agent.name} never sends ${path} (${amount}): letter case matters in its globs. Spell them as in ${other}.`
      : `No file in the project matches this rule's globs, so it never applies. Fix them, or remove its ${amount}.`;
    return [{ code: other ? "misread" : "stale-reference", ...place, message }];
  });
}

function faultOf(memo: AuditMemo, { globs, read }: Written, glob: string): Fault | undefined {
  if (glob.startsWith("!")) return exceptionFault(memo, { globs, read }, glob);
  const correctedBy = (corrections: readonly Correction[]): string =>
    corrections.reduce((so, { correct }) => correct(so), glob);
  const all = CORRECTIONS.filter(
    (_, at) => correctedBy(CORRECTIONS.slice(0, at + 1)) !== correctedBy(CORRECTIONS.slice(0, at)),
  );
  if (all.length === 0) return undefined;
  // What an exception leaves out is not missed.
  const asWritten = read(globs.filter((one) => !one.startsWith("!")));
  const missedWith = (corrections: readonly Correction[]): string | undefined => {
    const corrected = correctedBy(corrections);
    if (corrections.length === 0 || globFault(corrected)) return undefined;
    const meant = read([corrected]);
    const madeUp = corrections.some(({ needsFile }) => needsFile) ? undefined : exampleOf(meant, asWritten);
    return fileMatching(memo, scopeKey(meant), scopeKey(asWritten)) ?? madeUp;
  };
  const withoutFile = all.filter(({ needsFile }) => !needsFile);
  const made = [all, all.slice(0, -1), withoutFile].find((corrections) => missedWith(corrections) !== undefined);
  if (!made) return undefined;
  const needed = made.filter((one) => missedWith(made.filter((other) => other !== one)) === undefined);
  const [corrected, { why = "" } = {}] = [correctedBy(made), needed[0] ?? made[0]];
  const what = `does not send %s for ${missedWith(made) ?? ""}: in ${glob}, ${why}. Write ${corrected}.`;
  return { glob, what, corrected };
}

function exceptionFault(memo: AuditMemo, { globs, read }: Written, glob: string): Fault | undefined {
  const whole = read(globs);
  const wanted = read(globs.filter((one) => !one.startsWith("!")));
  if (matcherOf(whole)(UNRELATED_FILE) && !matcherOf(wanted)(UNRELATED_FILE)) {
    return {
      glob,
      what: `sends %s for nearly every file: it takes ${glob} for all files but those. Remove that glob.`,
    };
  }
  const isTakenBack = globs.slice(globs.indexOf(glob)).some((one) => !one.startsWith("!"));
  if (isTakenBack && globs[0] !== glob) return undefined;
  const kept = fileMatching(memo, scopeKey(read([glob.slice(1)])), scopeKey(whole), true);
  const what = `sends %s for ${kept ?? ""} all the same: ${glob} has no effect on it. List only the files that the rule is for.`;
  return kept === undefined ? undefined : { glob, what };
}

function exampleOf(meant: Scoped, asWritten: Scoped): string | undefined {
  const [isMeant, isMatched] = [matcherOf(meant), matcherOf(asWritten)];
  return meant.patterns?.flatMap(examplesOf).find((path) => isMeant(path) && !isMatched(path));
}

/** `[a, b]` that was not read as a list, or quotes inside quotes. */
function unwrapped(glob: string): string {
  return glob
    .replace(/^\[(?!.*\])|(?<!\[.*)\]$/g, "")
    .replace(/^\[(.*[*/].*)\]$/, "$1")
    .replace(/^["'“‘]|["'”’]$/g, "");
}

/** The one spelling that every known matcher takes, in any kind of quotes. */
function literalBrackets(opening: string): string {
  return opening.replace("\\", "").replaceAll("[", "[[]");
}

function scopeField(document: Document): Span | undefined {
  const frontmatter = frontmatterOf(document);
  const key = [...frontmatter.spans.keys()].find((one) => SCOPE_FIELD.test(one));
  return key === undefined ? undefined : fieldSpan(document, frontmatter, key);
}

/** Where it is typed, bare or in double quotes. */
function spanOf(document: Document, glob: string): Span | undefined {
  const { start = 0, end = 0 } = scopeField(document) ?? {};
  const field = document.text.slice(start, end);
  const typed = [glob, JSON.stringify(glob).slice(1, -1)].find((one) => field.includes(one));
  const at = start + field.indexOf(typed ?? "");
  return typed === undefined ? undefined : { start: at, end: at + typed.length };
}

/** In quotes, where YAML would not take the new glob bare. */
function repairFor(document: Document, span: Span, corrected: string): Repair | undefined {
  const { start = 0, end = 0 } = scopeField(document) ?? {};
  const text = [corrected, JSON.stringify(corrected)].find((typed) => {
    const fields = parseYamlFields(document.text.slice(start, span.start) + typed + document.text.slice(span.end, end));
    return asList(Object.values(fields ?? {})[0]).some((item) => item.includes(corrected) && !item.includes('"'));
  });
  return text === undefined ? undefined : repairOf(`Change the glob to ${corrected}`, document, [{ ...span, text }]);
}
