// Lays out the example workspace. In the repository its files end in ".example" and its folders start with "dot-", so
// that a contributor's own agent does not load them.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "./programs";

const SOURCE = join(PROJECT, "examples/bakery");

/** Files that are there already are kept, with whatever was tried in them. */
export function layOutExample(folder: string): string {
  mkdirSync(folder, { recursive: true });
  for (const file of readdirSync(SOURCE, { recursive: true, encoding: "utf8" })) {
    const name = file.replace(/(^|[\\/])dot-/g, "$1.").replace(/\.example$/, "");
    if (statSync(join(SOURCE, file)).isFile()) cpSync(join(SOURCE, file), join(folder, name), { force: false });
  }
  // As a repository of its own, it is its own root. Without git, an empty .git folder does the same.
  spawnSync("git", ["init", "--quiet", folder]);
  mkdirSync(join(folder, ".git"), { recursive: true });
  return folder;
}

if (process.argv[1] === import.meta.filename) layOutExample(join(PROJECT, ".cache/bakery"));
