// Runs the whole CLI in this process, over a workspace that is written to a throw-away folder.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { run } from "../../src/cli/run";
import { filler } from "../support/workspace";

/** As in test/support/workspace.ts, and null removes a file. */
type Contents = Record<string, string | Uint8Array | object | null>;

interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly isTTY?: boolean;
  /** What the user types. Without it there is no terminal to ask in. */
  readonly typed?: string;
  /** What another program writes to stdin. */
  readonly piped?: string;
}

export class Project {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), "token-budget-cli-")));
  readonly root = join(this.folder, "app");
  readonly home = join(this.folder, "home");
  readonly env = { PATH: process.env.PATH, HOME: this.home, USERPROFILE: this.home, GIT_CONFIG_NOSYSTEM: "1" };

  constructor(files: Contents = {}) {
    onTestFinished(() => rmSync(this.folder, { recursive: true, force: true }));
    for (const folder of [this.root, this.home]) mkdirSync(folder);
    this.write(files);
  }

  path(name: string): string {
    return name.startsWith("~/") ? join(this.home, name.slice(2)) : join(this.root, name);
  }

  write(files: Contents): this {
    for (const [name, content] of Object.entries(files)) {
      const path = this.path(name);
      mkdirSync(dirname(path), { recursive: true });
      rmSync(path, { force: true, recursive: true });
      if (typeof content === "string" || content instanceof Uint8Array) writeFileSync(path, content);
      else if (content && "target" in content) symlinkSync(String(content.target), path);
      else if (content) writeFileSync(path, JSON.stringify(content, null, 2));
    }
    return this;
  }

  git(...args: string[]): string {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    return execFileSync("git", [...identity, ...args], { cwd: this.root, env: this.env, stdio: "pipe" })
      .toString()
      .trim();
  }

  commit(files: Contents = {}, subject = "Change"): this {
    this.write(files).git("init", "--initial-branch=main");
    this.git("add", "--all");
    this.git("commit", "--allow-empty", "--message", subject);
    return this;
  }

  /** Adds another project as a submodule, and commits that. */
  addSubmodule(path: string, other: Project): this {
    this.commit().git("-c", "protocol.file.allow=always", "submodule", "add", pathToFileURL(other.root).href, path);
    return this.commit();
  }

  /** The clone is a project of its own. */
  clone(...flags: string[]): Project {
    const clone = new Project();
    clone.git("-c", "protocol.file.allow=always", "clone", ...flags, pathToFileURL(this.root).href, ".");
    return clone;
  }

  /** A string is split at its spaces. */
  async run(args: string | string[] = [], { cwd = ".", env, isTTY, typed, piped }: RunOptions = {}) {
    const input = typed ?? piped;
    const written = { stdout: "", stderr: "" };
    const code = await run({
      argv: ["node", "token-budget", ...(typeof args === "string" ? args.split(" ") : args)],
      env: { ...this.env, ...env },
      cwd: () => this.path(cwd),
      stdin: input === undefined ? undefined : Object.assign(Readable.from([input]), { isTTY: piped === undefined }),
      stdout: { isTTY, write: (text) => (written.stdout += text) },
      stderr: { isTTY, write: (text) => (written.stderr += text) },
    });
    return { code, ...written };
  }

  async json(args: string | string[] = [], options?: RunOptions) {
    const result = await this.run(
      [...(typeof args === "string" ? args.split(" ") : args), "--format", "json"],
      options,
    );
    return { ...result, ...JSON.parse(result.stdout) };
  }
}

/** A model whose counts can be worked out by hand: a token is four characters. */
export const BY_HAND = { model: "plain", models: { plain: { contextWindow: 100_000, tokenizer: "chars_div_4" } } };

export function tokens(count: number): string {
  return filler(count * 4);
}

export function pathsIn(report: { entries: { path: string }[] }): string[] {
  return report.entries.map(({ path }) => path).sort();
}
