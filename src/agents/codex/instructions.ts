import { absolutePath, childOf, nameOf, parentOf } from "../../files/paths";
import { trimmed, type Document } from "../../base/text/document";
import { asList, asNumber } from "../../base/text/fields";
import { grouped } from "../../base/text/numbers";
import { excerpt, wrapped, type Entry } from "../entry";
import type { Scan } from "../scan";
import { offsetAtByte } from "../shared/caps";
import { pathsIn } from "../shared/gather";
import { noteHiddenAt } from "../shared/hidden";
import { cannotSeeNamed, textIn, textInSettings, valueIn } from "../shared/layers";
import { noteWrongCase } from "../shared/letter-case";
import { noteMisplaced } from "../shared/misplaced";
import { folderReason } from "../shared/walk";
import type { CodexConfig } from "./config";

const OVERRIDE = "AGENTS.override.md";
export const NAMES = [OVERRIDE, "AGENTS.md"];
const MAX_BYTES = 32_768;

/** The user's file and the project's, in one message and without their paths. */
export function agentsFiles(scan: Scan, config: CodexConfig): Entry[] {
  const user = userFile(scan, config);
  const project = config.isDistrusted ? [] : projectFiles(scan, config);
  noteMisplaced(scan, "Codex", ".codex/AGENTS.md", [...user, ...project]);
  const divider = user.length > 0 ? "\n\n--- project-doc ---\n\n" : "";
  const heading = config.isDistrusted ? "# AGENTS.md instructions" : `# AGENTS.md instructions for ${scan.cwd}`;
  return wrapped(
    [...user, ...wrapped(project, divider, "", "\n\n")],
    `${heading}\n\n<INSTRUCTIONS>\n`,
    "\n</INSTRUCTIONS>",
  );
}

/** Unlike a project's, it is trimmed, never cut, and not hidden by a blank override. */
function userFile(scan: Scan, { codexHome }: CodexConfig): Entry[] {
  for (const name of NAMES) {
    const document = scan.read(childOf(codexHome, name));
    if (!document?.text.trim()) continue;
    noteOverridden(scan, document);
    return [wholeAndTrimmed(document, "your own instructions for every project")];
  }
  return [];
}

/** One file from each folder. The cap is shared and spent from the root down, so the deepest file loses. */
export function projectFiles(scan: Scan, config: CodexConfig): Entry[] {
  const [names, maxBytes] = [namesOf(config), maxBytesOf(config)];
  const reason = `Codex reads ${grouped(maxBytes)} bytes of AGENTS.md files in all, from the root down. Shorten them, or raise project_doc_max_bytes.`;
  const entries: Entry[] = [];
  let bytesLeft = maxBytes;
  for (const folder of maxBytes === 0 ? [] : config.folders) {
    const document = firstIn(scan, folder, names);
    if (document) noteOverridden(scan, document);
    else noteWrongCase(scan, "Codex", folder, NAMES);
    if (document) noteHiddenAt(scan, "Codex", pathsIn([folder], ...names.slice(NAMES.length)), document.path);
    if (!document?.text.trim()) continue;

    const cut = offsetAtByte(document, bytesLeft);
    const isFallback = !NAMES.includes(nameOf(document.path));
    bytesLeft -= document.bytes.length;
    entries.push({
      kind: "instructions",
      tier: "always",
      path: document.path,
      document,
      reason: folderReason(scan, folder) + (isFallback ? ", named in project_doc_fallback_filenames" : ""),
      parts: cut > 0 ? [excerpt(document, { start: 0, end: cut })] : [],
      lost: document.text.slice(cut).trim() ? [{ start: cut, end: document.text.length, reason }] : [],
    });
  }
  return entries;
}

export function namesOf({ layers }: CodexConfig): string[] {
  return [...NAMES, ...asList(valueIn(layers, "project_doc_fallback_filenames"))];
}

export function maxBytesOf({ layers }: CodexConfig): number {
  return asNumber(valueIn(layers, "project_doc_max_bytes")) ?? MAX_BYTES;
}

function firstIn(scan: Scan, folder: string, names: readonly string[]): Document | undefined {
  for (const name of names) {
    const document = scan.read(childOf(folder, name));
    if (document) return document;
  }
  return undefined;
}

function noteOverridden(scan: Scan, chosen: Document): void {
  const path = childOf(parentOf(chosen.path), "AGENTS.md");
  if (nameOf(chosen.path) !== OVERRIDE || !scan.find(path)) return;
  const message = `Codex does not load ${scan.display(path)}: the ${OVERRIDE} beside it takes its place, even when empty. Remove the override to load it.`;
  scan.note({ code: "not-loaded", path, message });
}

/** What config.toml adds to Codex's own prompt, or puts in its place. */
export function configuredInstructions(scan: Scan, { layers }: CodexConfig): Entry[] {
  const entries: Entry[] = [];
  const file = textIn(layers, "model_instructions_file");
  const document = file && scan.read(absolutePath(file.text, parentOf(file.path), scan.home));
  if (document)
    entries.push(wholeAndTrimmed(document, "model_instructions_file, in place of Codex's own instructions"));
  else if (file) cannotSeeNamed(scan, "file", file.text, file.path);

  const name = "developer_instructions";
  const added = textIn(layers, name);
  if (added) {
    const source = textInSettings(scan, added.path, added.text);
    entries.push({ kind: "instructions", tier: "always", name, reason: `set as ${name}`, ...source });
  }
  return entries;
}

function wholeAndTrimmed(document: Document, reason: string): Entry {
  const parts = [excerpt(document, trimmed(document))];
  return { kind: "instructions", tier: "always", path: document.path, document, reason, parts };
}
