// What a client's after-edit event says was written. The CLI's launcher imports this, so it stays small.
import { attempted } from "../../base/errors";

export interface Edit {
  /** As the event spells it. */
  readonly path: string;
  /** The file's text before the edit, from its text now. Null for a new file, and undefined where the event does not say. */
  readonly undo: (text: string) => string | null | undefined;
  /** A shell command names the path, and may only have read it. */
  readonly isGuess?: true;
}

type Fields = Readonly<Record<string, unknown>>;
type Swap = readonly [before: string, after: string];

const PATCHED_FILE = /^\*\*\* (Add|Update) File: (.+)\n(?:\*\*\* Move to: (.+)\n)?((?:[ +\-@].*\n|\n)*)/gm;
const SHELL_WORD = /"([^"\n]+)"|'([^'\n]+)'|[^\s"'`;|&<>()=,]+/g;
/** Commands that write no file, unless their output is redirected. */
const ONLY_READS =
  /^\s*(?:$|(?:cat|cd|diff|echo|grep|head|less|ls|nl|rg|tail|wc|Get-Content|git (?:add|blame|commit|diff|log|show|status))(?:\s|$)|sed -n (?!-i))/;
const MOST_WORDS = 200;

export function fieldsOf(value: unknown): Fields {
  const parsed: unknown = typeof value === "string" ? attempted((): unknown => JSON.parse(value)) : value;
  return typeof parsed === "object" && parsed !== null ? (parsed as Fields) : {};
}

/** The four clients differ only in the names of their fields. */
export function editsIn(event: Fields): Edit[] {
  const given = event.tool_input ?? event.toolArgs;
  const input = fieldsOf(given);
  const path = textOf(input.file_path ?? input.path);
  if (path !== undefined) {
    const tool = textOf(event.tool_name ?? event.toolName) ?? "";
    return /read|view|grep|glob|list|search/i.test(tool) ? [] : [{ path, undo: undoOf(event, input) }];
  }
  const script = input.command ?? input.cmd ?? input.input ?? input.patch ?? given;
  const command = Array.isArray(script) ? script.join(" ") : (textOf(script) ?? "");
  if (command.includes("*** Begin Patch")) return patchedBy(command);
  return mayWrite(command) ? namedBy(command, textOf(input.workdir ?? input.dir_path)) : [];
}

function undoOf(event: Fields, input: Fields): Edit["undo"] {
  const response = fieldsOf(event.tool_response);
  const original = textOf(response.originalFile ?? fieldsOf(response.returnDisplay).originalContent);
  if (original !== undefined) return () => original;
  if (response.type === "create" || event.toolName === "create") return () => null;
  const swaps = (Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input]).flatMap((edit): Swap[] => {
    const [before, after] = [textOf(edit.old_string ?? edit.old_str), textOf(edit.new_string ?? edit.new_str)];
    return before === undefined || after === undefined ? [] : [[before, after]];
  });
  return (text) => (swaps.length > 0 ? swappedBack(text, swaps) : undefined);
}

function patchedBy(patch: string): Edit[] {
  const files = `${patch.replaceAll("\r\n", "\n")}\n`.matchAll(PATCHED_FILE);
  return Array.from(files, ([, verb, path = "", movedTo, body = ""]): Edit => {
    const swaps = body.split(/^@@.*\n/m).map((hunk): Swap => {
      const without = (others: RegExp): string => hunk.replace(others, "").replace(/^./gm, "").trimEnd();
      return [without(/^\+.*\n/gm), without(/^-.*\n/gm)];
    });
    return { path: movedTo ?? path, undo: (text) => (verb === "Add" || movedTo ? null : swappedBack(text, swaps)) };
  });
}

function mayWrite(command: string): boolean {
  const plain = command.replace(/\d?>\s*\/dev\/null|2>&1/g, "");
  return plain.includes(">") || !plain.split(/[;|&\n`]|\$\(/).every((part) => ONLY_READS.test(part));
}

/** What is quoted may be one path, or a script that names some. `workdir` is where it ran, if not in the session's folder. */
function namedBy(command: string, workdir = "."): Edit[] {
  const wordsOf = (text: string): string[] =>
    [...text.matchAll(SHELL_WORD)].flatMap(([word, double, single]) => {
      const quoted = double ?? single;
      return quoted === undefined ? word : [quoted, ...wordsOf(quoted)];
    });
  const words = wordsOf(command).map((word) => word.replace(/^\$\{?(?:PWD|\w+_PROJECT_DIR)\}?(?=\/)/, "."));
  const within = (folder: string, path: string): string => (/^(?:[/~]|\w:)/.test(path) ? path : `${folder}/${path}`);
  // A file is also looked for in each folder that the command enters or copies into.
  const folders = words.filter((word, at) => words[at - 1] === "cd" || /^[^:]*\/$/.test(word));
  const files = words.filter((word) => /\.\w+$/.test(word)).slice(0, MOST_WORDS);
  const moved = folders
    .slice(0, MOST_WORDS)
    .flatMap((folder) => files.flatMap((file) => [within(folder, file), `${folder}/${file.replace(/^.*\//, "")}`]));
  return [...new Set([...files, ...moved])]
    .slice(0, MOST_WORDS)
    .map((path) => ({ path: within(workdir, path), undo: () => undefined, isGuess: true }));
}

/** Where deleted text stood is not known, and makes little difference to a count. */
function swappedBack(text: string, swaps: readonly Swap[]): string | undefined {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  return swaps.reduceRight<string | undefined>((now, swap) => {
    const [before = "", after = ""] = swap.map((side) => side.replace(/\r?\n/g, eol));
    const at = now?.lastIndexOf(after) ?? -1;
    return now === undefined || at < 0 ? undefined : now.slice(0, at) + before + now.slice(at + after.length);
  }, text);
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
