import { expect, test } from "vitest";
import { Analysis } from "../../src/analysis";
import { isAddable, matchesInWords } from "../../src/vscode/host/text/path-preview";
import { listsFromSettings } from "../../src/vscode/worker/config-queries";
import { latestOf } from "../dashboard/latest";
import { machineOf, ROOT } from "../support/workspace";

const analysisOf = (files, options) => new Analysis(machineOf(files), { cwd: ROOT, ...options });
const TOOL = { "tool/a.md": "one two", "tool/node_modules/x/index.js": "x", "tool/node_modules/x/docs/b.md": "b" };

test.each([
  ["tool/a.md", "Matches 1 file with 2 tokens: tool/a.md."],
  ["tool/*.md", "Matches 1 file with 2 tokens: tool/a.md."],
  ["tool", "Matches 1 file with 2 tokens: tool/a.md. That is without **/node_modules, which you can exclude next."],
  ["tool/node_modules/x/docs", "Matches 1 file with 1 token: tool/node_modules/x/docs/b.md."],
  ["tol", "tol matches no text file."],
  ["drafts", 'drafts matches no text file that "exclude" allows.'],
])("the preview of %s", (path, words) => {
  const preview = analysisOf({
    ...TOOL,
    "drafts/c.md": "c",
    ".token-budget.json": { exclude: ["drafts"] },
  }).previewPath(path);
  expect(matchesInWords(preview, "~/app")).toBe(`${words} A relative path starts from ~/app.`);
  expect(isAddable(preview)).toBe(words.startsWith("Matches"));
});

test("no exclusion is offered that would hide a path into the packages", () => {
  const files = {
    ...TOOL,
    "web/node_modules/y.js": "y",
    ".token-budget.json": { paths: ["tool/node_modules/x/docs"] },
  };
  expect(analysisOf(files).previewPath("web").excludable).toEqual(["web/node_modules"]);
});

test("a preview of a great many folders stops early, and says so", () => {
  const files = Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`all/${at}/a.md`, "a"]));
  expect(matchesInWords(analysisOf(files).previewPath("all"), ".")).toMatch(/^Matches at least 49\d files/);
});

test("the settings' paths are respelled for a config that lies above the opened folder", () => {
  const settings = { paths: ["docs/*.md", "~/notes", { path: "a.md", priority: "rules" }], exclude: ["**/old"] };
  const machine = machineOf({ "web/a.md": "a", ".token-budget.json": {} });
  expect(listsFromSettings(latestOf(machine, { cwd: `${ROOT}/web`, settings }))).toEqual({
    paths: ["web/docs/*.md", "~/notes", { path: "web/a.md", priority: "rules" }],
    exclude: ["web/**/old"],
    ignore: [],
  });
});
