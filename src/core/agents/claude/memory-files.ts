import { childOf, foldersDownTo } from "../../files/paths";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import { MemoryLoader } from "./memory-loader";
import { loadRules } from "./rules";
import { areOutsideImportsApproved, managedFolder, userFolder, type Settings } from "./settings";

/** Managed policy, the user's own files, then each folder from the top down to the start folder. */
export async function loadMemoryFiles(scan: Scan, settings: Settings): Promise<Entry[]> {
  const loader = new MemoryLoader(scan, settings, await areOutsideImportsApproved(scan));
  const [managed, user] = [managedFolder(scan), userFolder(scan)];
  const entries = [
    ...(await loader.load(childOf(managed, "CLAUDE.md"), "managed", "instructions", "managed policy")),
    ...(await loadRules(loader, childOf(managed, ".claude/rules"), "managed")),
    ...(await loader.load(childOf(user, "CLAUDE.md"), "user", "instructions", "your own, for every project")),
    ...(await loadRules(loader, childOf(user, "rules"), "user")),
  ];
  for (const folder of foldersDownTo(scan.cwd).slice(1)) {
    const reason = folder === scan.cwd ? "in the start folder" : "in a folder above the start folder";
    entries.push(
      ...(await loader.load(childOf(folder, "CLAUDE.md"), "project", "instructions", reason)),
      ...(await loader.load(childOf(folder, ".claude/CLAUDE.md"), "project", "instructions", reason)),
      ...(await loadRules(loader, childOf(folder, ".claude/rules"), "project")),
      ...(await loader.load(childOf(folder, "CLAUDE.local.md"), "local", "instructions", reason)),
    );
  }
  return entries;
}
