// On the real disk, and with no editor's watcher to help.
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Analysis } from "../../src/analysis";
import { thisMachine } from "../../src/node/machine";
import { sourceOf } from "../../src/vscode/worker/folder-source";
import { LiveFolder } from "../../src/vscode/worker/live-folder";
import { queries } from "../../src/vscode/worker/queries";
import { diskOperations, IMPORTS } from "../support/disk-operations";

const PATIENCE = { timeout: 20_000, interval: 5 };
const numbersOf = ({ measurements }) =>
  measurements.map(({ report }) => [report.total, report.personalTotal, report.entries.map(({ path }) => path)]);

function watching(files) {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), "token-budget-watched-")));
  const root = join(parent, "app");
  const write = (name, text) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  vi.stubEnv("HOME", join(parent, "home"));

  const request = { path: root, settings: { activeAgents: ["claude"] } };
  const [told, waiting] = [[], []];
  const changed = (change) => (told.push(change.path), waiting.push(change));
  const live = new LiveFolder(sourceOf(undefined, "", request, parent, { changed }), () => undefined);
  onTestFinished(() => {
    live.close();
    vi.unstubAllEnvs();
    rmSync(parent, { recursive: true });
  });
  const numbers = () => {
    live.update({ request, unsaved: [], changes: waiting.splice(0) });
    return numbersOf(live.latest.audit);
  };
  async function agreesWithFresh(message) {
    const fresh = new Analysis(thisMachine(), { cwd: root, user: true, settings: request.settings });
    await expect.poll(numbers, { ...PATIENCE, message }).toEqual(numbersOf(fresh.measure()));
  }
  return { root, live, told, write, agreesWithFresh };
}

test.each([1, 2])("the numbers equal fresh ones after each operation of series %d", async (seed) => {
  const { root, agreesWithFresh } = watching({ "CLAUDE.md": IMPORTS });
  await agreesWithFresh();
  for (const operation of diskOperations(root, seed, 6)) await agreesWithFresh(operation);
});

test("so they do for the home folder, a link's target and a rule in a new subfolder", async () => {
  const { root, write, agreesWithFresh } = watching({ "CLAUDE.md": "Be brief.\n", ".claude/settings.json": "{}" });
  await agreesWithFresh();
  for (const name of ["../home/.claude/rules/deep/mine.md", "packages/web/ui/CLAUDE.md"]) {
    write(`${dirname(name)}/notes.txt`, "");
    await agreesWithFresh(`the folders to ${name}`);
    write(name, "Use tabs.\n");
    await agreesWithFresh(name);
  }
  write("../shared/rules/a.md", "Use spaces.\n");
  symlinkSync(join(root, "../shared/rules"), join(root, ".claude/rules"));
  await agreesWithFresh("a link");
  appendFileSync(join(root, "../shared/rules/a.md"), "Always.\n");
  await agreesWithFresh("its target");
});

test("a change to what no number rests on is not told, even after a path was previewed there", async () => {
  const { root, live, told, write, agreesWithFresh } = watching({
    "CLAUDE.md": "Be brief.\n",
    ".gitignore": "build\n",
    "src/main.ts": "",
    "build/out.md": "Built.\n",
    "../home/.history": "",
  });
  await agreesWithFresh();
  expect(queries.previewPath(live.latest, "build").files).toEqual(["build/out.md"]);
  for (const name of ["src/main.ts", "build/out.md", "build/new.md", "../home/.history", "../home/new", "CLAUDE.md"])
    write(name, "Changed.\n");
  // Events come in order, so the others would have come before this one.
  await expect.poll(() => new Set(told), PATIENCE).toEqual(new Set([join(root, "CLAUDE.md")]));
});
