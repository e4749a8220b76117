// SARIF 2.1.0: https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html
import { version } from "../../../package.json";
import { isInRoot } from "../../files/paths";
import { exitCodeOf } from "../../audit/audit";
import type { Place, Report } from "../../audit/report";
import { printable } from "../../base/text/printable";
import type { Format } from "./format";
import { jsonOf } from "./json";
import { fileOf, problemsOfAudit, problemsOfDiff, type Problem } from "./problems";

const LEVEL = { error: "error", warning: "warning", info: "note" } as const;

const RULES: Readonly<Record<Problem["code"], string>> = {
  "window-constrained": "The always-loaded context leaves no room in the model's window",
  unreadable: "Something that is loaded could not be measured",
  "over-budget": "The always-loaded context exceeds its budget",
  "over-file-budget": "One file exceeds the budget for a file",
  "over-conditional-budget": "Working on one file adds more context than is allowed",
  "over-max-increase": "The always-loaded context grew by more than is allowed",
  "gate-loosened": "A change to the config lets more through",
  truncated: "An agent's cap truncates part of a file",
  "truncated-in-subfolder": "An agent's cap truncates part of a file when the agent starts in its folder",
  "skill-dropped": "A skill does not fit in the agent's list of skills",
  "broken-import": "An import leads nowhere, or is not followed",
  misread: "A file or one of its globs is not read as its author meant",
  unscoped: "A file that is meant for some files is sent with every request",
  "git-ignored": "A file in the project total is ignored by git, so CI does not see it",
  "not-measured": "A change adds context that cannot be counted",
  "near-budget": "The always-loaded context is near its budget",
  "subagent-over-budget": "A subagent starts with more tokens than its budget",
  "subagent-near-budget": "A subagent starts with nearly all of its budget",
  duplicate: "An agent is sent the same passage twice",
  "not-loaded": "A file that looks like context is not loaded",
  "stale-reference": "Loaded text points at something that is not there",
};

export const sarif: Format = {
  audit: ({ reports }) => logOf(problemsOfAudit(reports), reports),
  diff: (result) => logOf(problemsOfDiff(result), result.reports),
};

function logOf(problems: readonly Problem[], reports: readonly Report[]): string {
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  const results = problems.map((problem) => ({
    ruleId: problem.code,
    level: LEVEL[problem.severity],
    message: messageOf(problem),
    locations: [locationOf(problem)],
    relatedLocations: problem.related?.map((place, id) => ({ id, ...locationOf(place), message: messageOf(place) })),
  }));
  const invocations = [{ executionSuccessful: exitCodeOf(reports) !== 2 }];
  return jsonOf({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "Token Budget", version, rules } }, invocations, results }],
  });
}

/** In a message, square brackets make a link (§3.11.6) and braces a placeholder (§3.11.5). */
function messageOf({ message }: Place): object {
  return {
    text: printable(message)
      .replace(/[\\[\]]/g, "\\$&")
      .replace(/[{}]/g, "$&$&"),
  };
}

function locationOf(place: Place): object {
  const region = { startLine: place.line, endLine: place.endLine };
  return { physicalLocation: { artifactLocation: artifactOf(fileOf(place)), region } };
}

function artifactOf(path: string): object {
  const uri = path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  if (isInRoot(path)) return { uri, uriBaseId: "%SRCROOT%" };
  if (path.startsWith("~")) return { uri: uri.slice(2), uriBaseId: "HOME" };
  // A network share has its own two slashes, and a drive has none.
  const prefix = path.startsWith("//") ? "file:" : path.startsWith("/") ? "file://" : "file:///";
  return { uri: prefix + uri.replace(/^([A-Z])%3A/, "$1:") };
}
