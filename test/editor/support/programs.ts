import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Where `npm start` and `.ci/run` install code-server. */
export const CODE_SERVER_HOME = join(import.meta.dirname, "../../../.cache/code-server");

function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export function findCodeServer() {
  const own = join(CODE_SERVER_HOME, "bin/code-server");
  return process.env.CODE_SERVER ?? (existsSync(own) ? own : onPath("code-server"));
}

export function findBrowser() {
  return process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
}
