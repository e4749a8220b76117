// Compares the built CLI's prediction with the real clients' requests, on any workspace.
// Every run of eight words in the workspace's Markdown files is counted in both. Agreement is shared occurrences over
// all occurrences. Size is the characters added to those of an empty workspace.
// The clients run a workspace's hooks and MCP servers: remove those from a stranger's workspace first.
import { mkdtempSync, readdirSync, readFileSync, rmdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import { parseArgs } from "node:util";
import { captured, THIS_BUILD } from "./captured.mjs";
import { CLIENTS } from "./sandbox/clients.mjs";

const PHRASE_WORDS = 8;
const LEAST_AGREEMENT = 0.99;
const SIZE_TOLERANCE = { share: 0.03, characters: 500 };
const SHOWN_FILES = 3;

const { values, positionals: workspaces } = parseArgs({
  allowPositionals: true,
  options: { agent: { type: "string" } },
});
if (workspaces.length === 0 || !process.env.AGENT_CLIENTS) {
  console.error("usage: AGENT_CLIENTS=FOLDER node conformance/compare.mjs [--agent ID] WORKSPACE...");
  process.exit(2);
}

const empty = mkdtempSync(join(tmpdir(), "empty-"));
const verdicts = [];
for (const agent of values.agent ? [values.agent] : Object.keys(CLIENTS)) {
  const bare = await textsOf(agent, empty);
  for (const workspace of workspaces) verdicts.push(...(await compare(agent, workspace, bare)));
}
rmdirSync(empty);
console.log(`${verdicts.filter(Boolean).length} of ${verdicts.length} pairs agree`);
process.exitCode = verdicts.every(Boolean) ? 0 : 1;

/** Prints how far the two agree, and says whether that is enough. No verdict where the agent loads nothing. */
async function compare(agent, workspace, bare) {
  const texts = await textsOf(agent, workspace);
  const [size, predictedSize] = ["sent", "predicted"].map((side) => texts[side].length - bare[side].length);
  const sizeAgrees = Math.abs(predictedSize - size) <= Math.max(SIZE_TOLERANCE.characters, size * SIZE_TOLERANCE.share);
  const { shared, all, offByFile } = phraseAgreement(workspace, texts, phrasesIn(bare.sent));
  if (all === 0 && sizeAgrees) return [];

  const agreement = all === 0 ? 1 : shared / all;
  const worst = [...offByFile]
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a))
    .slice(0, SHOWN_FILES)
    .map(([file, offBy]) => `${relative(workspace, file)} ${offBy > 0 ? "+" : ""}${offBy}`);
  const summary = `${(agreement * 100).toFixed(1)}% of ${all} phrases; ${predictedSize} characters for ${size}`;
  console.log(`${agent} ${basename(workspace)}: ${summary}`, ...worst);
  return [agreement >= LEAST_AGREEMENT && sizeAgrees];
}

function phraseAgreement(workspace, texts, builtIn) {
  const [sent, predicted] = [phrasesIn(texts.sent), phrasesIn(texts.predicted)];
  const result = { shared: 0, all: 0, offByFile: new Map() };
  for (const [phrase, file] of filesByPhrase(workspace)) {
    if (builtIn.has(phrase)) continue;
    const [timesSent, timesPredicted] = [sent.get(phrase) ?? 0, predicted.get(phrase) ?? 0];
    result.shared += Math.min(timesSent, timesPredicted);
    result.all += Math.max(timesSent, timesPredicted);
    if (timesSent !== timesPredicted)
      result.offByFile.set(file, (result.offByFile.get(file) ?? 0) + timesPredicted - timesSent);
  }
  return result;
}

async function textsOf(agent, workspace) {
  const [request, predicted] = await Promise.all([
    captured(agent, workspace),
    captured(agent, workspace, ...THIS_BUILD),
  ]);
  return { sent: stringsIn(JSON.parse(request)).join("\n"), predicted };
}

function stringsIn(value) {
  return typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);
}

/** How often each phrase occurs. */
function phrasesIn(text) {
  const words = text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const counts = new Map();
  for (let at = 0; at + PHRASE_WORDS <= words.length; at++) {
    const phrase = words.slice(at, at + PHRASE_WORDS).join(" ");
    counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
  }
  return counts;
}

function filesByPhrase(folder, found = new Map()) {
  for (const child of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, child.name);
    if (child.isDirectory() && child.name !== ".git") filesByPhrase(path, found);
    if (!child.isFile() || !/\.mdc?$/.test(path)) continue;
    for (const phrase of phrasesIn(readFileSync(path, "utf8")).keys()) found.set(phrase, path);
  }
  return found;
}
