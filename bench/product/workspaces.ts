// The workspaces that the product is measured on. Each lives in a scratch folder for as long as its suite runs.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { layOutExample } from "../../scripts/support/example";
import { Folder } from "../../test/editor/support/folder";
import { filler } from "../../test/support/workspace";

export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "token-budget-bench-")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The repositories in the data folder, by name. Without one, the example. */
export function realWorkspaces(scratch: string, data: string | undefined): Map<string, string> {
  const archive = data && join(data, "workspaces.tar.gz");
  if (!archive || !existsSync(archive)) return new Map([["example", layOutExample(join(scratch, "example"))]]);
  const unpacked = mkdtempSync(join(scratch, "real-"));
  execFileSync("tar", ["-xzf", archive, "-C", unpacked]);
  for (const name of readdirSync(unpacked)) mkdirSync(join(unpacked, name, ".git"), { recursive: true });
  return new Map(readdirSync(unpacked).map((name) => [name, join(unpacked, name)]));
}

/** A CLAUDE.md and an AGENTS.md of 8 KB, with `rules` always-loaded rules of 800 bytes and `sources` files of code. */
export function generatedWorkspace(scratch: string, { rules = 0, sources = 0 }): Folder {
  const folder = new Folder(scratch, {
    "CLAUDE.md": filler(8000, 1),
    "AGENTS.md": filler(8000, 2),
    ".token-budget.json": { budget: "1M" },
  });
  mkdirSync(join(folder.path, ".git"));
  for (let at = 0; at < rules; at++) folder.write({ [`.claude/rules/${at % 20}/${at}.md`]: filler(800, 10 + at) });
  for (let at = 0; at < sources; at++)
    folder.write({ [`packages/${Math.floor(at / 1000)}/${Math.floor(at / 20) % 50}/${at}.ts`]: "" });
  return folder;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function percentile(values: readonly number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1]!;
}
