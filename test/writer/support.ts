import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { corePath } from "../../src/node/core-path";
import { diskStorage } from "../../src/node/writer/disk-storage";
import { jobOf } from "../../src/node/writer/turns";
import { Writer } from "../../src/node/writer/writer";

/** Each file outside .git with its text, and each folder with null. */
export function contentsOf({ root }) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [corePath(relative(root, path)), entry.isFile() ? readFileSync(path, "utf8") : null];
  });
  return Object.fromEntries(entries.filter(([name]) => !/^\.git(?:\/|$)/.test(name)));
}

/** Gives the files these texts. `seen` is the project as the planner saw it. */
export function planFor(project, texts, twins = [], seen = contentsOf(project)) {
  const pathOf = (name) => corePath(project.path(name));
  const files = Object.entries(texts).map(([name, after]) => ({
    path: pathOf(name),
    before: seen[name] ?? null,
    after,
    hasBom: false,
  }));
  return { files, edit: { reliesOn: twins.map((name) => ({ path: pathOf(name), text: seen[name] })) } };
}

/** Takes turns such as `["undo", plan]`. Several in one call are written as one, as held keys are. */
export function writerOf({ root }) {
  const writer = new Writer(diskStorage(root, (path) => corePath(relative(root, path))));
  return (...turns) => writer.write(jobOf(turns.map(([action, plan]) => ({ action, plan }))));
}

/** The same choices for the same seed. */
export function seeded(seed) {
  let drawn = 0;
  const below = (limit) => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() % limit;
  return { below, oneOf: (list) => list[below(list.length || 1)] };
}
