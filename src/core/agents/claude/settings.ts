import { absolutePath, childOf } from "../../files/paths";
import { asList, fieldAt } from "../../text/fields";
import type { Fields } from "../../text/frontmatter";
import type { Scan } from "../scan";
import { readSettings } from "../shared/settings";

export type SettingsScope = "user" | "project" | "local" | "managed";

export interface SettingsFile {
  readonly scope: SettingsScope;
  readonly path: string;
  readonly fields: Fields;
}

const MANAGED_FOLDERS: Readonly<Record<string, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:/Program Files/ClaudeCode",
};

export function managedFolder({ at }: Scan): string {
  return MANAGED_FOLDERS[at.platform] ?? "/etc/claude-code";
}

export function userFolder({ at, cwd, home }: Scan): string {
  return absolutePath(at.env.CLAUDE_CONFIG_DIR || "~/.claude", cwd, home);
}

/** Claude Code's settings files, taken together. */
export class Settings {
  /** The weakest first. */
  constructor(readonly files: readonly SettingsFile[]) {}

  static async read(scan: Scan): Promise<Settings> {
    const places: [SettingsScope, string][] = [
      ["user", childOf(userFolder(scan), "settings.json")],
      ["project", childOf(scan.cwd, ".claude/settings.json")],
      ["local", childOf(scan.cwd, ".claude/settings.local.json")],
      ["managed", childOf(managedFolder(scan), "managed-settings.json")],
    ];
    const files: SettingsFile[] = [];
    for (const [scope, path] of places) files.push({ scope, path, fields: await readSettings(scan, path, "json") });
    return new Settings(files);
  }

  only(...scopes: SettingsScope[]): Settings {
    return new Settings(this.files.filter(({ scope }) => scopes.includes(scope)));
  }

  /** The strongest file that has a value. */
  fileWith(...keys: string[]): SettingsFile | undefined {
    return this.files.findLast(({ fields }) => fieldAt(fields, ...keys) !== undefined);
  }

  value(...keys: string[]): unknown {
    return fieldAt(this.fileWith(...keys)?.fields, ...keys);
  }

  /** Lists are joined across the files. */
  list(key: string): string[] {
    return this.files.flatMap(({ fields }) => asList(fields[key]));
  }
}

/** Whether the user has let this project import files from outside the start folder. */
export async function areOutsideImportsApproved(scan: Scan): Promise<boolean> {
  if (!scan.at.isPersonal) return false;
  const folder = scan.at.env.CLAUDE_CONFIG_DIR ? userFolder(scan) : scan.home;
  const state = await readSettings(scan, childOf(folder, ".claude.json"), "json");
  const project = scan.at.hasGit ? scan.root : scan.cwd;
  return fieldAt(state, "projects", project, "hasClaudeMdExternalIncludesApproved") === true;
}
