// Workspaces written inline. A key is a path in the project, or starts with "~/" or "/". A value is text, bytes, or
// `{ target }` for a link. An object under a ".json" key is written as JSON.
import { NO_FILES, overlay } from "../../src/files/overlay";
import { absolutePath } from "../../src/files/paths";
import { Analysis } from "../../src/analysis";
import { counters } from "../../src/node/counters";

export { filler } from "./filler";

export const ROOT = "/code/app";
export const HOME = "/home/me";

function contentOf(value) {
  if (value instanceof Uint8Array || (typeof value === "object" && "target" in value)) return value;
  return new TextEncoder().encode(typeof value === "string" ? value : JSON.stringify(value, null, 2));
}

export function machineOf(
  files,
  { root = ROOT, home = HOME, env = {}, git = true, platform = "linux", time = 0 } = {},
) {
  const all = { [git ? ".git/HEAD" : ".keep"]: "", ...files };
  const changes = Object.entries(all).map(([path, value]) => [absolutePath(path, root, home), contentOf(value)]);
  return { files: overlay(NO_FILES, new Map(changes)), home, env, platform, time, counters };
}

/** Options are those of an audit, with `cwd` relative to the project, and `root`, `home`, `env`, `git`, `platform`, `time`. */
export function analysisOf(files, options = {}) {
  const { root = ROOT, cwd = "." } = options;
  return new Analysis(machineOf(files, options), { ...options, cwd: absolutePath(cwd, root, HOME) });
}

export async function fullAuditOf(files, options) {
  return analysisOf(files, options).audit();
}

export async function reportsOf(files, options) {
  return (await fullAuditOf(files, options)).measurements.map(({ report }) => report);
}

export async function measurementOf(files, options) {
  return onlyOne(await fullAuditOf(files, options));
}

function onlyOne({ measurements }) {
  if (measurements.length !== 1) throw new Error(`Expected one report, got ${measurements.length}. Name an agent.`);
  return measurements[0];
}

export async function auditOf(files, options) {
  return (await measurementOf(files, options)).report;
}

/** What `token-budget show` prints. */
export async function shownFor(files, options) {
  const analysis = analysisOf(files, options);
  return analysis.shownText(onlyOne(analysis.measure()));
}

/** "truncated api/AGENTS.md:36" for each finding. Few fixtures have the files that their rules are about, so not stale references. */
export function findings(report) {
  return report.findings
    .filter(({ code }) => code !== "stale-reference")
    .map(({ code, path, line }) => `${code} ${path}:${line}`);
}

/** "always CLAUDE.md" for each entry, sorted. */
export function tiers(report) {
  return report.entries.map(({ tier, path }) => `${tier} ${path}`).sort();
}
