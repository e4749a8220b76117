import { isAbsolute } from "pathe";
import { childOf, isWithin, nameOf, parentOf } from "../../files/paths";
import { firstOfEach } from "../../base/lists";
import { wholeOf, type Document, type Span } from "../../base/text/document";
import { excerpt, textOf, type Entry, type Part } from "../entry";
import type { Scan } from "../scan";
import { pathsIn } from "../shared/gather";
import { followImports, importedEntry, withPasted, type Import } from "../shared/imports";
import { folderReason, projectFolders } from "../shared/walk";
import { referencesIn } from "./references";
import { NAME, type CopilotSettings } from "./settings";

const MAX_HOPS = 8;
const OWN_FILE = ".github/copilot-instructions.md";
const OTHERS_FILES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];
/** Any folder but the git root and the start folder is searched by another list, which has one name more. */
export const IN_OTHER_FOLDERS = [OWN_FILE, "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"];
const TAG = "imported_custom_instruction";

/**
 * Every one of them, as it is. Two that come to the same text with their imports are sent once. So are two of other
 * agents' names that are one file.
 */
export function instructions(scan: Scan, { userFolder, top }: CopilotSettings): Entry[] {
  const ends = [top, scan.cwd];
  const between = projectFolders(scan).slice(1, -1).reverse();
  const inProject = (folders: readonly string[], names: readonly string[]) =>
    folders.flatMap((folder) =>
      pathsIn([folder], ...names).map((path) => ({ path, boundary: top, reason: folderReason(scan, folder) })),
    );
  const wanted = [
    {
      path: childOf(userFolder, "copilot-instructions.md"),
      boundary: userFolder,
      reason: "your own instructions for every project",
    },
    ...inProject(ends, [OWN_FILE]),
    ...inProject(ends, OTHERS_FILES),
    ...inProject(between, IN_OTHER_FOLDERS),
  ];

  const entries: Entry[] = [];
  const othersFiles = new Set<string>();
  for (const { path, boundary, reason } of wanted) {
    const document = readInAnyCase(scan, path);
    if (!document?.text.trim()) continue;
    if (OTHERS_FILES.includes(nameOf(path))) {
      if (othersFiles.has(document.realPath)) continue;
      othersFiles.add(document.realPath);
    }
    const imports = nameOf(path) === "GEMINI.md" ? [] : importsOf(scan, document, boundary);
    const parts = [
      "<custom_instruction>\n",
      ...pasted(scan, document, wholeOf(document), imports),
      "\n</custom_instruction>\n\n",
    ];
    entries.push({ kind: "instructions", tier: "always", path: document.path, document, reason, parts });
  }
  return firstOfEach(entries, textOf);
}

/** The exact name, else the first spelling of it that the file system lists. A shared total takes the first by name. */
function readInAnyCase(scan: Scan, path: string): Document | undefined {
  const [folder, exact] = [parentOf(path), nameOf(path)];
  const spellings = scan.names(folder).filter((name) => name.toLowerCase() === exact.toLowerCase());
  const isAmbiguous = scan.at.isPersonal && spellings.length > 1;
  const listed = isAmbiguous ? scan.children(folder).map(({ name }) => name) : [];
  const name = [exact, ...listed, ...spellings].find((candidate) => spellings.includes(candidate));
  return name === undefined ? undefined : scan.read(childOf(folder, name));
}

function importsOf(scan: Scan, document: Document, boundary: string): Import[] {
  const realBoundary = scan.find(boundary)?.realPath ?? boundary;
  return followImports(scan, document, {
    agentName: NAME,
    maxHops: MAX_HOPS,
    atSign: { escapesSpaces: false },
    referencesIn,
    loaded: new Set(),
    refusal(_, realPath, target) {
      if (isAbsolute(target)) return "the path is absolute. Make it relative";
      const place = boundary === scan.root ? "the project" : scan.display(boundary);
      return isWithin(realBoundary, realPath) ? undefined : `it is outside ${place}. Move it inside`;
    },
  });
}

/** The reference stays, and the file follows it at once, even in the middle of a sentence. */
function pasted(scan: Scan, document: Document, span: Span, imports: readonly Import[]): Part[] {
  return withPasted(document, span, imports, (imported) => {
    const { reference, realPath, document: file } = imported;
    const written = excerpt(document, reference);
    if (realPath !== undefined) return [written, `\n\n<${TAG} source="${realPath}" skipped="already-loaded" />`];
    if (!file) return [written];
    const body = pasted(scan, file, wholeOf(file), imported.imports);
    const parts = [
      `\n\n<${TAG} source="${file.realPath}">\n`,
      ...body,
      `${file.text.endsWith("\n") ? "" : "\n"}</${TAG}>`,
    ];
    return [written, { ...importedEntry(scan, imported, file), parts }];
  });
}
