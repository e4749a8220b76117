import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** A workspace on disk, written inline. A value is text, bytes, `{ target }` for a link, or an object to write as JSON. */
export class Folder {
  path;

  constructor(parent, files = {}, name = "app") {
    this.path = join(mkdtempSync(join(parent, "workspace-")), name);
    mkdirSync(this.path);
    this.write(files);
  }

  write(files) {
    for (const [name, value] of Object.entries(files)) {
      const path = resolve(this.path, name);
      mkdirSync(dirname(path), { recursive: true });
      if (value.target) symlinkSync(value.target, path);
      else
        writeFileSync(
          path,
          typeof value === "string" || value instanceof Uint8Array ? value : JSON.stringify(value, null, 2),
        );
    }
  }

  read(name) {
    return readFileSync(resolve(this.path, name), "utf8");
  }

  rename(from, to) {
    renameSync(resolve(this.path, from), resolve(this.path, to));
  }

  remove(name) {
    rmSync(resolve(this.path, name), { recursive: true, force: true });
  }
}
