// The programs that run the extension for `npm start` and for the editor tests.
import spawn from "cross-spawn";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

export const PROJECT = join(import.meta.dirname, "../..");

const { name, version } = JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8"));
export const VSIX = join(PROJECT, `${name}-${version}.vsix`);

const CODE_SERVER_VERSION = "4.114.0";
const CODE_SERVER_FOLDER = join(PROJECT, ".cache/code-server");
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const files = process.platform === "win32" ? names.flatMap((name) => [`${name}.exe`, `${name}.cmd`]) : names;
  return files.flatMap((file) => folders.map((folder) => join(folder, file))).find((path) => existsSync(path));
}

export function findBrowser(): string | undefined {
  return (
    process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome") ?? [MAC_CHROME].find(existsSync)
  );
}

export function findCodeServer(): string | undefined {
  return (
    process.env.CODE_SERVER ?? [join(CODE_SERVER_FOLDER, "bin/code-server")].find(existsSync) ?? onPath("code-server")
  );
}

/** Installs it into .cache where it is missing and micromamba is there. */
export function provideCodeServer(): string | undefined {
  if (!findCodeServer() && onPath("micromamba")) {
    console.log(`Installing code-server ${CODE_SERVER_VERSION} from conda-forge into .cache/code-server`);
    run(
      "micromamba",
      "create",
      "-q",
      "-y",
      "-p",
      CODE_SERVER_FOLDER,
      "-c",
      "conda-forge",
      `code-server=${CODE_SERVER_VERSION}`,
    );
  }
  return findCodeServer();
}

/** code-server needs the Node that was installed beside it. */
export function pathForCodeServer(program: string): string {
  return dirname(program) + delimiter + process.env.PATH;
}

/** Runs a program in the project's folder with its output shown, and says whether it succeeded. */
export function run(program: string, ...args: string[]): boolean {
  return spawn.sync(program, args, { cwd: PROJECT, stdio: "inherit" }).status === 0;
}
