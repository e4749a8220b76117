// The traces of use that look alike in every agent's log: files that are read, resources, and names that the user types.
import { asFields } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import type { Thread } from "./thread";
import { asItems, asName, textIn } from "./values";

/** "Read", "read_file", "read_many_files", "view", and a server's "read_text_file". */
const READING_TOOL = /^(?:read|view|grep)$|read_(?:\w+_)?files?$/i;
const PATH_KEYS = ["file_path", "filePath", "absolute_path", "path", "paths", "files", "include"];

/**
 * `cd` or a command that prints files, up to the next command or an output redirection that is not in quotes. In a
 * script, quotes and `\n` surround it.
 */
const READING_COMMAND =
  /(?:^|[\n;|&({"'`]|\\n|\b(?:do|then|else|xargs))[ \t]{0,40}(?:(?:\/usr)?\/bin\/)?(cd|cat|bat|nl|head|tail|less|more|sed(?! -i)|awk|grep|rg|type|Get-Content)(?= )((?: '[^'\n]{0,500}'| \\?"[^"\n]{0,500}"|[^\n;|&><\\]|(?<= )<(?= ?[\w./])|\\(?!n\w+ )){1,2000})/g;
/** `docs/{a,b}.md`. */
const BRACES = /(?<=\s)([\w./-]*)\{([\w./-]+(?:,[\w./-]+)+)\}([\w./-]*)/g;
/** Bare, or in quotes because it has a space. */
const WORD = /(?<=["'])[^"'\n]* [^"'\n]*\.\w+(?=["'])|(?:[^\s"'`,<()[\]{}\\]|\\(?=\w))+/g;
/** Any command that names a skill's file or one of its programs puts it to work. */
const SKILL_FILE =
  /[\w.@-]{1,200}[\\/]+SKILL\.md|skills[\\/]+[\w.@-]{1,200}[\\/]+(?:scripts|bin|[\w.\\/-]{1,200}\.(?:py|sh|[cm]?[jt]s|rb|ps1))\b/g;

/** "/review", "@reviewer", "@agent-reviewer" or "@server:uri". */
const TYPED = /^\/([\w:.-]{1,200})|(?<=^|\s)@(?:agent-)?([\w:.-]{1,200}?)(?:(:\w+:\/\/)|(?=\s|$))/g;

/** `requestId` is that of the reply which made the call. */
export function noteCall(thread: Thread, tool: string, input: Fields, requestId?: string): void {
  const command = input.command ?? input.commands ?? input.cmd;
  if (command !== undefined) noteCommand(thread, textIn(command), requestId, asName(input.workdir ?? input.dir_path));
  else if (READING_TOOL.test(tool)) {
    for (const key of PATH_KEYS) {
      if (input[key] === undefined) continue;
      for (const file of Array.isArray(input[key]) ? asItems(input[key]) : [input[key]])
        thread.use("file", asName(asFields(file).path ?? file), "known", requestId);
    }
  } else if (/resource/i.test(tool)) {
    thread.use("mcp", asName(input.server ?? input.serverName ?? input.server_name), "known", requestId);
  }
}

/** `folder` is where it ran, if not in the session's own. */
export function noteCommand(thread: Thread, command: string, requestId?: string, folder = thread.shellFolder): void {
  if (command.includes("*** Begin Patch")) return;
  // A `cd` in parentheses holds until they close.
  let [from, until] = [folder, Infinity];
  const placed = (word: string): string =>
    from === undefined || /^(?:[/~]|\w:)/.test(word) ? word : `${from}/${word}`;
  // `matchAll` would copy the pattern for each command, which takes longer than the search.
  for (let found; (found = READING_COMMAND.exec(command));) {
    const { 1: program, 2: operands = "", index } = found;
    if (index > until) [from, until] = [folder, Infinity];
    if (program === "cd") {
      from = asName(placed(operands.replace(/\\?["']/g, "").trim()));
      if (command[index] === "(") until = command.indexOf(")", index);
      // Whatever runs in a skill's folder may be one of its programs.
      if (from?.includes("skills")) thread.use("file", `${from}/`, "known", requestId);
      continue;
    }
    const spelledOut = operands.replace(BRACES, (_, start: string, list: string, end: string) =>
      list.replace(/([^,]+),?/g, (__, item: string) => `${start}${item}${end} `),
    );
    for (const word of spelledOut.match(WORD) ?? []) {
      if (!word.startsWith("-") && /[A-Za-z]/.test(word)) thread.use("file", asName(placed(word)), "known", requestId);
    }
  }
  if (!command.includes("SKILL.md") && !command.includes("skills")) return;
  for (const [file] of command.matchAll(SKILL_FILE)) thread.use("file", `/${file}`, "known", requestId);
}

/** A message that the user typed. */
export function notePrompt(thread: Thread, text: string): void {
  thread.add("conversation", "", text);
  if (!text.startsWith("/") && !text.includes("@")) return;
  for (const [, command, name, uri] of text.matchAll(TYPED)) {
    thread.use(command ? "skill" : uri ? "mcp" : "subagent", command ?? name, "known");
  }
}
