// What agents, git and editors do to a workspace on disk, as a series that a seed fixes. All of it concerns Claude Code.
import fc from "fast-check";
import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { filler } from "./filler";

/** For `files.watcherExclude`. */
export const HIDDEN = "**/hidden/**";
const FOLDERS = [".claude/rules", ".claude/rules/a/b", ".claude/rules/hidden/deep", "notes/hidden", "notes/x/y"];
/** For the CLAUDE.md, so that the folders under notes count. */
export const IMPORTS = "@notes/hidden/0.md\n@notes/x/y/0.md\n@notes/x/y/1.md\n";

const git = (root, ...args) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd: root,
    stdio: "pipe",
  });

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function commit(root) {
  git(root, "add", "--all", "--force");
  git(root, "commit", "--quiet", "--allow-empty", "--message", "Save");
}

/** Each gets a folder, another, the name of a file, and a text. */
const OPERATIONS = {
  "make the folders to a file": ({ folder, name, text }) => write(join(folder, name), text),
  "remove a folder and those above it": ({ folder, name }) =>
    rmSync(name === "0.md" ? dirname(folder) : folder, { recursive: true, force: true }),
  "replace a folder with one made elsewhere": ({ root, folder, name, text }) => {
    const made = mkdtempSync(join(root, "../made-"));
    write(join(made, folder.slice(dirname(folder).length), name), text);
    rmSync(dirname(folder), { recursive: true, force: true });
    mkdirSync(dirname(dirname(folder)), { recursive: true });
    renameSync(made, dirname(folder));
  },
  "rename a folder": ({ folder, other, name, text }) => {
    if (folder.startsWith(other) || other.startsWith(folder)) return write(join(folder, name), text);
    rmSync(other, { recursive: true, force: true });
    for (const path of [folder, dirname(other)]) mkdirSync(path, { recursive: true });
    renameSync(folder, other);
  },
  "save atomically": ({ folder, name, text }) => {
    write(join(folder, `${name}.tmp`), text);
    renameSync(join(folder, `${name}.tmp`), join(folder, name));
  },
  "switch branches": ({ root }) => {
    commit(root);
    git(root, "checkout", "--quiet", "-");
  },
};

const step = fc.record({
  folder: fc.constantFrom(...FOLDERS),
  other: fc.constantFrom(...FOLDERS),
  name: fc.constantFrom("0.md", "1.md"),
  bytes: fc.integer({ min: 100, max: 2000 }),
});

/**
 * Does the next operation each time that it is asked, and gives its name. A watcher that has lost a folder shows that only
 * at the next change in it, so each operation is followed by an append to one of the files that are then there.
 */
export function* diskOperations(root, seed, rounds) {
  git(root, "init", "--quiet");
  commit(root);
  git(root, "checkout", "--quiet", "-b", "other");
  const names = Object.keys(OPERATIONS);
  const orders = fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), { seed, numRuns: rounds });
  const steps = fc.sample(step, { seed, numRuns: names.length * rounds, unbiased: true });
  for (const [at, operation] of orders.flat().entries()) {
    const { folder, other, name, bytes } = steps[at];
    OPERATIONS[operation]({
      root,
      folder: join(root, folder),
      other: join(root, other),
      name,
      text: filler(bytes, at),
    });
    yield `${at}: ${operation} (${folder}, ${other}, ${name})`;

    const filesIn = (path) =>
      existsSync(join(root, path))
        ? readdirSync(join(root, path))
            .filter((file) => file.endsWith(".md"))
            .map((file) => `${path}/${file}`)
        : [];
    const [file] = [folder, other, ...FOLDERS].flatMap(filesIn);
    if (!file) continue;
    appendFileSync(join(root, file), "One more rule.\n");
    yield `${at}: append to ${file}`;
  }
}
