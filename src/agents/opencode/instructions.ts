import { isGlob } from "../../files/glob";
import { absolutePath, childOf, isWithin, parentOf } from "../../files/paths";
import { firstOfEach } from "../../base/lists";
import { lineWith } from "../../base/text/document";
import { asList } from "../../base/text/fields";
import { excerpt, type Entry } from "../entry";
import type { Scan } from "../scan";
import { nestedPaths, pathsIn } from "../shared/gather";
import { noteHiddenAt } from "../shared/hidden";
import { isPlainlyMissing } from "../shared/imports";
import { cannotSeeNamed, everySetting } from "../shared/layers";
import { noteWrongCase } from "../shared/letter-case";
import { always, whenInside, type Trigger } from "../shared/triggers";
import { expandGlob, folderReason, isNotPackages } from "../shared/walk";
import { instructionFolders, isOn, NAME, type OpencodeConfig } from "./config";

interface Wanted {
  readonly path: string;
  readonly trigger: Trigger & Pick<Entry, "listedIn">;
}

/** Each file as it is, under its path. A file that is named twice is sent once, but opencode 1 sends a link to it again. */
export function instructions(scan: Scan, config: OpencodeConfig): Entry[] {
  const { isV2 } = config;
  const readsClaude = !isV2 && !isOn(scan, "OPENCODE_DISABLE_CLAUDE_CODE", "OPENCODE_DISABLE_CLAUDE_CODE_PROMPT");
  const names = ["AGENTS.md", ...(readsClaude ? ["CLAUDE.md"] : []), ...(isV2 ? [] : ["CONTEXT.md"])];
  const own = [
    childOf(config.userFolder, "AGENTS.md"),
    ...(readsClaude ? [childOf(scan.home, ".claude/CLAUDE.md")] : []),
  ];
  const trigger = always("your own instructions for every project");
  const named = everySetting(config.layers, "instructions").flatMap(({ path, value }) =>
    asList(value).map((pattern) => ({ path, pattern })),
  );

  const [ownPath, ...ownHidden] = existing(scan, own);
  const wanted: Wanted[] = ownPath === undefined ? [] : [{ path: ownPath, trigger }];
  const project = config.readsProject ? projectFiles(scan, config, names) : [];
  wanted.push(...project);
  const [unread] = isV2 && project.length === 0 ? existing(scan, pathsIn([scan.cwd], "CLAUDE.md", "CONTEXT.md")) : [];
  for (const { path, pattern } of named) {
    if (!isUrl(pattern)) wanted.push(...namedFiles(scan, config, path, pattern));
  }
  wanted.push(...nestedFiles(scan, names));

  const entries: Entry[] = [];
  for (const { path, trigger } of firstOfEach(
    wanted,
    (file) => (isV2 && scan.find(file.path)?.realPath) || file.path,
  )) {
    const document = scan.read(path);
    if (!document?.text) continue;
    const parts = [`Instructions from: ${path}\n`, excerpt(document), "\n"];
    entries.push({ kind: "instructions", path, document, ...trigger, parts });
  }
  const isSent = (path: string): boolean =>
    entries.some(({ document }) => document?.realPath === scan.find(path)?.realPath);
  const noteOthers = (winner: string | undefined, paths: readonly string[]): void => {
    if (winner !== undefined)
      noteHiddenAt(
        scan,
        NAME,
        paths.filter((path) => !isSent(path)),
        winner,
        "List it under instructions in opencode.json to send both.",
      );
  };
  noteOthers(ownPath, ownHidden);
  noteOthers(project[0]?.path, existing(scan, pathsIn(config.folders, ...names)));
  if (unread !== undefined && !isSent(unread)) {
    const message = `${NAME} 2 does not read ${scan.display(unread)}. List it under instructions in opencode.json.`;
    scan.note({ code: "not-loaded", path: unread, message });
  }
  const fetched = firstOfEach(named, ({ pattern }) => pattern).filter(({ pattern }) => isUrl(pattern));
  return [...entries, ...fetched.map(({ path, pattern }) => urlEntry(path, pattern))];
}

/** The first name that any of the folders has is taken from all of them, and the other names from none. */
function projectFiles(scan: Scan, config: OpencodeConfig, names: readonly string[]): Wanted[] {
  const folders = instructionFolders(scan, config);
  for (const folder of folders.filter((path) => isWithin(scan.root, path))) {
    noteWrongCase(scan, NAME, folder, ["AGENTS.md"]);
  }
  for (const name of names) {
    const paths = existing(scan, pathsIn(folders, name));
    const why = name === "AGENTS.md" ? "" : ", since there is no AGENTS.md";
    if (paths.length > 0)
      return paths.map((path) => ({ path, trigger: always(folderReason(scan, parentOf(path)) + why) }));
  }
  return [];
}

/** A relative pattern is tried in every folder from the start folder up, wherever its config is. */
function namedFiles(scan: Scan, config: OpencodeConfig, configPath: string, pattern: string): Wanted[] {
  // Outside a repository, `**` from the top would be a search of the whole disk.
  const reach = config.folders.filter((folder) => isWithin(scan.root, folder) || !pattern.includes("**"));
  const paths: string[] = [];
  for (const base of config.readsProject ? reach : [config.userFolder]) {
    if (isGlob(pattern)) {
      const files = expandGlob(scan, base, pattern, { enters: isNotPackages });
      paths.push(...files.map(({ path }) => path));
    } else paths.push(...existing(scan, [absolutePath(pattern, base, scan.home)]));
  }

  const document = scan.read(configPath);
  const line = document ? lineWith(document, JSON.stringify(pattern)) : 1;
  const isProjects = isWithin(scan.root, configPath) && !isGlob(pattern);
  const meant = absolutePath(pattern, scan.cwd, scan.home);
  // A glob that finds nothing in the project has been counted, as nothing.
  const isUnseen = paths.length === 0 && !(isGlob(pattern) && isWithin(scan.root, meant));
  if (isUnseen) cannotSeeNamed(scan, "file", pattern, configPath);
  if (paths.length === 0 && isProjects && isPlainlyMissing(scan, meant, pattern, true)) {
    const message = `${pattern} is named in instructions, but does not exist. Fix the path, or remove it.`;
    scan.note({ code: "broken-import", path: configPath, line, message });
  }
  const listedIn = document && !isGlob(pattern) && { listedIn: { document, key: "instructions", value: pattern } };
  const trigger = { ...always(`named in ${scan.display(configPath)}:${line}`), ...listedIn };
  return paths.map((path) => ({ path, trigger }));
}

/** One for each subfolder. It joins the conversation when a file in that folder is read. */
function nestedFiles(scan: Scan, names: readonly string[]): Wanted[] {
  const paths: string[] = [];
  for (const name of names) paths.push(...nestedPaths(scan, name));
  return firstOfEach(paths, parentOf).map((path) => ({ path, trigger: whenInside(scan, parentOf(path)) }));
}

function existing(scan: Scan, paths: readonly string[]): string[] {
  const found: string[] = [];
  for (const path of paths) if (scan.find(path)) found.push(path);
  return found;
}

function isUrl(pattern: string): boolean {
  return /^https?:\/\//.test(pattern);
}

/** The name leaves out what could be a secret: a password, and a query. */
function urlEntry(path: string, url: string): Entry {
  const name = url.replace(/(?<=\/\/)[^/]*@|[?#].*/g, "");
  const reason = "a URL in instructions, which is not counted because nothing is fetched";
  return { kind: "instructions", tier: "always", path, name, reason, parts: null };
}
