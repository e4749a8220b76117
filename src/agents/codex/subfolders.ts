// What the cap cuts off only when Codex starts in a subfolder, which an audit from above it would not show.
import { lineAt } from "../../base/text/document";
import { sum } from "../../base/lists";
import { labelledTokens } from "../../base/text/numbers";
import { foldersDownTo, parentOf } from "../../files/paths";
import { Scan } from "../scan";
import { nestedPaths, pathsIn } from "../shared/gather";
import { readConfig, type CodexConfig } from "./config";
import { maxBytesOf, NAMES, namesOf, projectFiles } from "./instructions";

export function noteCutInSubfolders(scan: Scan): void {
  const config = readConfig(scan);
  if (config.isDistrusted || maxBytesOf(config) === 0) return;
  for (const cwd of new Set(NAMES.flatMap((name) => nestedPaths(scan, name)).map(parentOf))) {
    if (mostBytesDownTo(scan, config, cwd) <= maxBytesOf(config)) continue;
    // The folder may have a config or a repository of its own. What else is noted there is for an audit from there.
    const there = new Scan({ ...scan.at, cwd, asStep: undefined });
    const { path = "", document, lost: [loss] = [] } = projectFiles(there, readConfig(there)).at(-1) ?? {};
    if (!document || !loss || parentOf(path) !== cwd) continue;
    const tokens = scan.at.count(document.text.slice(loss.start, loss.end));
    const part = `${loss.start === 0 ? "all" : "the last"} ${labelledTokens(tokens, "estimate")}`;
    const message = `When Codex starts in ${scan.display(cwd)}, ${part} of ${scan.display(path)} are never sent. ${loss.reason}`;
    scan.note({ code: "truncated-in-subfolder", path, line: lineAt(document, loss.start), message, tokens });
  }
}

/** By their sizes, so that no file is read where all fit. */
function mostBytesDownTo(scan: Scan, config: CodexConfig, folder: string): number {
  const folders = [...config.folders, ...foldersDownTo(folder, scan.cwd)];
  const stats = pathsIn(folders, ...namesOf(config)).map((path) => scan.find(path)?.stat);
  return sum(stats.map((stat) => (stat?.kind === "file" ? stat.size : 0)));
}
