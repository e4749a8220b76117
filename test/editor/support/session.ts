import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, inject } from "vitest";
import { checkpoint } from "./checkpoint";
import { Folder } from "./folder";
import { startServer } from "./server";
import { Workbench } from "./workbench";

const SETTINGS = ".vscode/settings.json";

/**
 * Each test of a file gets a window on these files, with no editor open, nothing picked, and the Explorer in view. A new
 * window takes seconds, so one is reset between tests. A test that changes what `Workbench.reset` does not put back calls
 * `discard`. One that fails leaves a screenshot in test-results. A test starts once the meter shows, unless the
 * workspace `isEmpty` of context.
 */
export function windowOn(files, { prepare = (folder) => folder.path, ownServer, isEmpty = false } = {}) {
  const window = { server: inject("server"), folder: undefined, ui: undefined, discard: () => (isSpent = true) };
  let [target, restoreServer, restoreFiles, isSpent] = [];

  function restoreFilesAndSettings() {
    const settings = () =>
      existsSync(join(window.folder.path, SETTINGS)) ? JSON.parse(window.folder.read(SETTINGS)) : {};
    const [before, hasChanged, now] = [settings(), restoreFiles(), settings()];
    return {
      hasChanged,
      settings: Object.keys({ ...before, ...now }).map((key) => (key in now ? [key, now[key]] : [key])),
    };
  }

  beforeAll(async () => {
    if (ownServer) window.server = await startServer(ownServer);
    const shared = [window.server.home, join(window.server.folder, "data/User/settings.json")];
    restoreServer = checkpoint(...shared);
    window.folder = new Folder(window.server.folder, files);
    target = await prepare(window.folder, window.server);
    restoreFiles = checkpoint(dirname(window.folder.path), ...shared);
  });
  beforeEach(async () => {
    if (window.ui && !isSpent) return window.ui.reset(restoreFilesAndSettings);
    await window.ui?.close();
    // The next window would open with the unsaved text of this one.
    rmSync(join(window.server.folder, "data/User/Backups"), { recursive: true, force: true });
    restoreFiles();
    [window.ui, isSpent] = [await Workbench.open(window.server, target), false];
    if (!isEmpty) await window.ui.statusItem("tokenBudget.meter").waitFor();
  });
  afterEach(async ({ task }) => {
    if (task.result?.state !== "fail") return;
    window.discard();
    await window.ui?.screenshot(`failed-${task.name.replace(/\W+/g, "-").slice(0, 60)}`);
  });
  afterAll(async () => {
    await window.ui?.close();
    restoreServer();
    await window.server.stop?.();
  });
  return window;
}

/** The reports that CI would get for a folder, from the built CLI. */
export function reportsFromCli(cwd, ...args) {
  const cli = join(import.meta.dirname, "../../../dist/cli.cjs");
  try {
    return JSON.parse(execFileSync(process.execPath, [cli, "audit", "--format", "json", ...args], { cwd })).reports;
  } catch (error) {
    if (error.status !== 1) throw error;
    return JSON.parse(error.stdout).reports;
  }
}
