import { relative } from "pathe";
import { below, childOf, isWithin, parentOf } from "../../files/paths";
import { firstOfEach } from "../../base/lists";
import type { Document } from "../../base/text/document";
import { excerpt, wrapped, type Entry, type EntryKind } from "../entry";
import type { Listed, Scan } from "../scan";
import { nestedPaths, pathsIn, readFilled } from "../shared/gather";
import { described, listedEntry, type Described } from "../shared/listed";
import { fileEntry } from "../shared/rules";
import { standIn } from "../shared/stand-in";
import { whenInside, type Trigger } from "../shared/triggers";
import { walk } from "../shared/walk";
import { whenRead } from "./globs";
import { IN_OTHER_FOLDERS } from "./instructions";
import { ruleFieldsOf, type RuleFields } from "./rule-fields";
import { foldersIn, NAME, type CopilotSettings } from "./settings";

const INSTRUCTIONS_FILE = /\.instructions\.md$/i;
export const NESTED_NAMES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".claude", ".github"];
const EVERY_FILE = ["*", "**", "**/*"];
const OWN_NAMES = ["coding-agent", "cloud-agent"];
/** The sentences that tell the model to read a table's files when they apply. */
const PREAMBLE_CHARACTERS = { scoped: 422, elsewhere: 437, reminder: 66 };

/** A rule for every file is sent whole, frontmatter and all. Any other is a row in a table, until a file matches. */
export function rules(scan: Scan, { userFolder, top }: CopilotSettings): Entry[] {
  const named = foldersIn(scan, "COPILOT_CUSTOM_INSTRUCTIONS_DIRS");
  const found = [
    ...rulesIn(scan, childOf(userFolder, "instructions"), INSTRUCTIONS_FILE),
    ...rulesOf(scan, [top, scan.cwd]),
    ...named.flatMap((folder) => rulesIn(scan, folder, INSTRUCTIONS_FILE, true)),
  ];
  const [whole, rows, later]: [Entry[], Entry[], Entry[]] = [[], [], []];
  for (const rule of firstOfEach(found, ({ document }) => document.realPath).filter(isForThisAgent)) {
    const { document } = rule;
    const fields = ruleFieldsOf(rule);
    if (isScoped(fields)) {
      const trigger = whenRead(scan, top, top, fields.globs);
      rows.push(row(rule, fields, top, trigger));
      later.push(reminder(scan, "rule", document, trigger));
    } else {
      const parts = [excerpt(document), "\n\n"];
      const reason = `a rule for every file${rule.frontmatter.isValidYaml ? "" : ": its YAML is not valid"}`;
      whole.push({ kind: "rule", tier: "always", path: document.path, document, reason, parts });
    }
  }
  const listed = [...table(rows, "Pattern", PREAMBLE_CHARACTERS.scoped), ...agentsFilesIn(scan, named)];
  return [...whole, ...listed, ...later, ...inSubfolders(scan, top)];
}

/** What is sent once a file in a subfolder is read. */
function inSubfolders(scan: Scan, top: string): Entry[] {
  const folders = new Set(NESTED_NAMES.flatMap((name) => nestedPaths(scan, name)).map(parentOf));
  const own = [...folders].filter((folder) => !/\/\.(?:claude|github)(?:\/|$)/.test(folder.slice(scan.cwd.length)));
  return own.sort().flatMap((folder) => {
    const inside = whenInside(scan, folder);
    const files = firstOfEach(readFilled(scan, pathsIn([folder], ...IN_OTHER_FOLDERS)), ({ text }) => text);
    const scoped = rulesOf(scan, [folder]).filter(isForThisAgent);
    return [
      ...files.map((document) => reminder(scan, "instructions", document, inside)),
      ...scoped.map((rule) => {
        const fields = ruleFieldsOf(rule);
        const trigger = isScoped(fields) ? whenRead(scan, top, folder, fields.globs) : inside;
        return reminder(scan, "rule", rule.document, trigger);
      }),
    ];
  });
}

function reminder(scan: Scan, kind: EntryKind, document: Document, trigger: Trigger): Entry {
  const opening = `<system_reminder>\n${scan.display(document.path)} ${standIn(PREAMBLE_CHARACTERS.reminder)}\n\n`;
  return fileEntry(kind, document, trigger, opening, "\n\n</system_reminder>\n");
}

function isScoped({ globs }: RuleFields): boolean {
  return globs.length > 0 && !EVERY_FILE.includes(globs.join());
}

function isForThisAgent(rule: Described): boolean {
  return !ruleFieldsOf(rule).excludedAgents.some((agent) => OWN_NAMES.includes(agent));
}

function rulesOf(scan: Scan, folders: readonly string[]): Described[] {
  return [
    ...pathsIn(folders, ".github/instructions").flatMap((folder) => rulesIn(scan, folder, INSTRUCTIONS_FILE)),
    ...pathsIn(folders, ".claude/rules").flatMap((folder) => rulesIn(scan, folder, /\.md$/i)),
  ];
}

/** Links to files are followed, but not links to folders. Hidden files are left out. */
function rulesIn(scan: Scan, folder: string, name: RegExp, isAnyFolder = false): Described[] {
  const realFolder = scan.find(folder)?.realPath ?? folder;
  const enters = (child: Listed): boolean =>
    child.found.realPath === childOf(realFolder, below(folder, child.path)) &&
    child.name !== "node_modules" &&
    (isAnyFolder || !child.name.startsWith("."));
  const files = walk(scan, folder, { enters }).filter((file) => !file.name.startsWith("."));
  for (const { path } of isAnyFolder ? [] : files) {
    if (name.test(path) || !/(?<!\/readme)\.mdc?$/i.test(path)) continue;
    const ending = name === INSTRUCTIONS_FILE ? ".instructions.md" : ".md";
    const message = `${NAME} does not load ${scan.display(path)}: only names that end in ${ending} are read here. Rename it.`;
    scan.note({ code: "not-loaded", path, message });
  }
  const documents = readFilled(
    scan,
    files.flatMap(({ path }) => (name.test(path) ? path : [])),
  );
  return documents.map((document) => described(document));
}

function row(rule: Described, { globs, description }: RuleFields, top: string, { reason, patterns }: Trigger): Entry {
  const { path } = rule.document;
  const cell = description.replaceAll("|", "\\|").replace(/\r?\n/g, " ");
  const line = `| ${globs.join(", ")} | '${isWithin(top, path) ? below(top, path) : path}' | ${cell} |\n`;
  return { ...listedEntry("rule", rule, line, `listed, and sent ${reason}`), patterns, unsent: [] };
}

function agentsFilesIn(scan: Scan, folders: readonly string[]): Entry[] {
  const rows = readFilled(scan, pathsIn(folders, "AGENTS.md")).map((document) => {
    const folder = relative(scan.cwd, parentOf(document.path));
    const line = `| ${folder}/ | '${folder}/AGENTS.md' | Instructions for files in ${folder}/**/* |\n`;
    return listedEntry("instructions", described(document), line, "in COPILOT_CUSTOM_INSTRUCTIONS_DIRS");
  });
  return table(rows, "Directory", PREAMBLE_CHARACTERS.elsewhere);
}

function table(rows: readonly Entry[], firstColumn: string, preambleCharacters: number): Entry[] {
  const columns = [firstColumn, "File Path", "Description"];
  const head = [columns, columns.map(({ length }) => "-".repeat(length))].map((cells) => `| ${cells.join(" | ")} |\n`);
  return wrapped(rows, `${standIn(preambleCharacters)}\n${head.join("")}`);
}
