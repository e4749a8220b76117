import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, inject } from "vitest";
import { Folder } from "./folder";
import { startServer } from "./server";
import { Workbench } from "./workbench";

/** Opens one window on these files for all the tests of a file. A test that fails leaves a screenshot in test-results. */
export function windowOn(files, { prepare = (folder) => folder.path, ownServer } = {}) {
  const window = { server: inject("server"), folder: undefined, ui: undefined };
  beforeAll(async () => {
    if (ownServer) window.server = await startServer(ownServer);
    window.folder = new Folder(window.server.folder, files);
    window.ui = await Workbench.open(window.server, await prepare(window.folder, window.server));
  });
  afterEach(async ({ task }) => {
    if (task.result?.state !== "fail") return;
    await window.ui.screenshot(`failed-${task.name.replace(/\W+/g, "-").slice(0, 60)}`);
    await window.ui.page.keyboard.press("Escape");
  });
  afterAll(async () => {
    await window.ui?.close();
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
