import { childOf } from "../../files/paths";
import { asList, asText } from "../../text/fields";
import type { Fields } from "../../text/frontmatter";
import type { Scan } from "../scan";
import { everySetting, setting, type Layer } from "../shared/layers";
import { readSettings } from "../shared/settings";
import { mainCheckout } from "../shared/worktree";
import { managedFolder, userFolder } from "./folders";

export type Scope = "user" | "project" | "local" | "managed";

export interface SettingsFile extends Layer {
  readonly scope: Scope;
}

/** Claude Code's settings files, taken together. They are strict JSON: one with a comment is ignored. */
export class Settings {
  private constructor(
    private readonly scan: Scan,
    /** The weakest first. */
    readonly files: readonly SettingsFile[],
    /** What Claude Code knows the project by: the repository's main checkout, or without git the start folder. */
    readonly checkout: string,
  ) {}

  /** The shared file is read from the start folder only. The personal one is also read from the checkout's root. */
  static async read(scan: Scan): Promise<Settings> {
    const checkout = scan.at.hasGit ? await mainCheckout(scan) : scan.cwd;
    const dropIns = childOf(managedFolder(scan), "managed-settings.d");
    const scopes = new Map<string, Scope>([
      [childOf(userFolder(scan), "settings.json"), "user"],
      [childOf(scan.cwd, ".claude/settings.json"), "project"],
      [childOf(scan.cwd, ".claude/settings.local.json"), "local"],
      [childOf(checkout, ".claude/settings.local.json"), "local"],
      [childOf(managedFolder(scan), "managed-settings.json"), "managed"],
    ]);
    for (const name of await scan.names(dropIns)) {
      if (name.endsWith(".json")) scopes.set(childOf(dropIns, name), "managed");
    }
    const files: SettingsFile[] = [];
    for (const [path, scope] of scopes) files.push({ scope, path, fields: await readSettings(scan, path, "json") });
    return new Settings(scan, files, checkout);
  }

  only(...scopes: readonly Scope[]): Settings {
    const files = this.files.filter(({ scope }) => scopes.includes(scope));
    return new Settings(this.scan, files, this.checkout);
  }

  /** From the strongest file that has one. */
  value(...keys: readonly string[]): unknown {
    return setting(this.files, ...keys)?.value;
  }

  /** A text value, with the file that sets it. */
  text(...keys: readonly string[]): { readonly text: string; readonly path: string } | undefined {
    const found = setting(this.files, ...keys);
    const text = asText(found?.value);
    return found && text !== undefined ? { text, path: found.path } : undefined;
  }

  /** Lists are joined across the files. */
  list(...keys: readonly string[]): string[] {
    return everySetting(this.files, ...keys).flatMap(({ value }) => asList(value));
  }

  /** An environment variable, which the settings' `env` can set. */
  variable(name: string): string | undefined {
    return asText(this.value("env", name)) ?? this.scan.at.env[name];
  }
}

/** What Claude Code records by itself, in `~/.claude.json`: approvals, and which skills were used. */
export function readState(scan: Scan): Promise<Fields> {
  return readSettings(scan, statePath(scan), "json");
}

export function statePath(scan: Scan): string {
  return childOf(scan.at.env.CLAUDE_CONFIG_DIR ? userFolder(scan) : scan.home, ".claude.json");
}
