import { lineAt, parsedOnce, type Document } from "../../base/text/document";
import { asFields, asGlobs, asList, asText } from "../../base/text/fields";
import { NO_FRONTMATTER, parseFrontmatter, type Frontmatter } from "../../base/text/frontmatter";
import { childOf, parentOf } from "../../files/paths";
import { wrapped, type Entry } from "../entry";
import type { Scan } from "../scan";
import { nestedPaths, pathsIn, readFilled, readFolders } from "../shared/gather";
import { noteHiddenAt } from "../shared/hidden";
import { textInSettings } from "../shared/layers";
import { noteWrongCase } from "../shared/letter-case";
import { described, manualEntry, type Described } from "../shared/listed";
import { titleOf } from "../shared/offered";
import { fileEntry, noteOn, ruleEntry } from "../shared/rules";
import { readSettings } from "../shared/settings";
import { invalidYaml, type Flaw } from "../shared/skills";
import { always, atAnyDepth, manual, whenInside, whenMatching, type Trigger } from "../shared/triggers";
import { configPath, userFolder } from "./config";

/** The first that exists is sent, even if it is empty. */
const INSTRUCTION_FILES = ["AGENTS.md", "AGENT.md", "CLAUDE.md", "CODEX.md"];

const IN_EXTENSION: Trigger = {
  tier: "conditional",
  reason: "always loaded by Continue's editor extension, never by its CLI",
};

/** Continue takes what is between the first two lines of `---` for frontmatter, wherever in the file they are. */
export const frontmatterOf = parsedOnce((text): Frontmatter => {
  const [opening, closing] = text.matchAll(/^---[ \t\r]*$\n?/gm);
  if (!opening || !closing) return NO_FRONTMATTER;
  const yaml = { start: opening.index + opening[0].length, end: closing.index };
  return parseFrontmatter(text, yaml, closing.index + closing[0].length);
});

export function rules(scan: Scan): Entry[] {
  const homes = [childOf(scan.cwd, ".continue"), userFolder(scan)];
  const under = (name: string): Entry[] =>
    readFolders(scan, pathsIn(homes, name), /\.md$/).map(({ document }) => entryOf(scan, parsedRule(scan, document)));
  const legacy = readFilled(scan, [childOf(scan.cwd, ".continuerules")]);
  return [
    ...wrapped(
      [...instructions(scan), ...inConfig(scan), ...under("rules")],
      '<context name="userRules">\n',
      "</context>",
    ),
    ...legacy.map((document) => fileEntry("instructions", document, IN_EXTENSION)),
    ...under("prompts").map((entry) => (entry.tier === "always" ? { ...entry, ...IN_EXTENSION } : entry)),
    ...folderRules(scan),
  ];
}

function instructions(scan: Scan): Entry[] {
  noteWrongCase(scan, "Continue", scan.cwd, INSTRUCTION_FILES);
  const path = pathsIn([scan.cwd], ...INSTRUCTION_FILES).find((candidate) => scan.find(candidate));
  if (path) noteHiddenAt(scan, "Continue", pathsIn([scan.cwd], ...INSTRUCTION_FILES), path);
  return readFilled(scan, path ? [path] : []).map((file) =>
    fileEntry("instructions", file, always("in the start folder")),
  );
}

function inConfig(scan: Scan): Entry[] {
  const path = configPath(scan);
  return [readSettings(scan, path, "yaml").rules].flat().flatMap((item, at): Entry[] => {
    const { rule = item, name } = asFields(item);
    if (typeof rule !== "string") return [];
    const text = textInSettings(scan, path, rule);
    const parts = [...(text.parts ?? []), "\n\n"];
    return [
      { kind: "rule", ...text, parts, name: asText(name) ?? `rule ${at + 1}`, ...always("in Continue's config") },
    ];
  });
}

/** Continue keeps a byte order mark, so the line that opens the frontmatter does not look like one to it. */
export function bomFlaw({ document }: Described): Flaw | undefined {
  if (!document.hasBom || !document.text.startsWith("---")) return undefined;
  return { field: "", why: "a byte order mark hides its frontmatter. Save it as UTF-8 without BOM" };
}

function parsedRule(scan: Scan, document: Document): Described {
  const rule = described(document, frontmatterOf(document));
  const { frontmatter } = rule;
  const path = scan.display(document.path);
  const fault = bomFlaw(rule) ?? invalidYaml(rule);
  if (fault?.field !== undefined) {
    // Globs that are lost in this way have a finding of their own.
    if (document.text.startsWith("---") && (document.hasBom || !frontmatter.spans.has("globs"))) {
      const message = `Continue sends all of ${path} with every request: ${fault.why}.`;
      noteOn(scan, rule, fault.field, "misread", message);
    }
    return described(document, NO_FRONTMATTER);
  }
  if (frontmatter.end > 0 && !document.text.trimStart().startsWith("---")) {
    const message = `Continue does not send ${path} above this line: it takes two lines of --- for frontmatter. Start the file with frontmatter, or write *** instead.`;
    scan.note({ code: "misread", path: document.path, line: lineAt(document, frontmatter.end - 1), message });
  }
  return rule;
}

function entryOf(scan: Scan, rule: Described): Entry {
  const { invokable, alwaysApply, globs, regex } = rule.frontmatter.fields;
  if (invokable) return manualEntry("command", rule, `when you type /${titleOf(rule)}`);
  if (alwaysApply === true) return ruleEntry(rule, always("alwaysApply is true"));
  if (alwaysApply === undefined && !globs && !regex)
    return ruleEntry(rule, always("has no globs, regex or alwaysApply"));
  if (asGlobs(globs).length > 0) return ruleEntry(rule, whenMatching(scan, scan.cwd, asGlobs(globs).map(atAnyDepth)));
  if (!regex) return ruleEntry(rule, manual("when the model asks for it, in Continue's editor extension"));
  return ruleEntry(rule, { tier: "conditional", reason: `for files whose text matches ${asList(regex).join(", ")}` });
}

/** A rules.md in a hidden folder belongs to a tool, such as Continue's own rules folder, and not to source code. */
function folderRules(scan: Scan): Entry[] {
  const nested = nestedPaths(scan, "rules.md").filter((path) => !path.slice(scan.cwd.length).includes("/."));
  const documents = readFilled(scan, [childOf(scan.cwd, "rules.md"), ...nested]);
  return documents.map((document) => ruleEntry(described(document), whenInside(scan, parentOf(document.path))));
}
