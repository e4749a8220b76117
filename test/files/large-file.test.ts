import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { expect, onTestFinished, test, vi } from "vitest";
import { disk } from "../../src/node/disk";
import { withRealPaths } from "../../src/vscode/worker/changes";
import { Project } from "../cli/support";

test("a change to a large file that no audit reads, such as a session's log, opens nothing", () => {
  const project = new Project({ "~/log.jsonl": "{}\n".repeat(50_000), "data.bin": new Uint8Array(100_000).fill(1, 9) });
  const opened = vi.spyOn(fs, "openSync");
  syncBuiltinESMExports();
  onTestFinished(() => {
    opened.mockRestore();
    syncBuiltinESMExports();
  });
  withRealPaths(disk, [{ path: project.path("~/log.jsonl"), isNewOrGone: false }], project.root, project.root);
  expect(opened).not.toHaveBeenCalled();
  expect(disk.stat(project.path("data.bin"))).toMatchObject({ isBinary: true });
  expect(opened).toHaveBeenCalledOnce();
});
