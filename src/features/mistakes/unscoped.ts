// A file whose frontmatter limits it to some files, in a way that its agent does not read.
import type { Agent, Authoring } from "../../agents/agent";
import { AGENTS } from "../../agents/registry";
import type { Observation } from "../../audit/findings";
import { loadedBy, type Loaded } from "../../audit/loaded";
import type { Measurement } from "../../audit/measurement";
import { lineAt, type Document } from "../../base/text/document";
import { asGlobs } from "../../base/text/fields";
import {
  fieldSpan,
  frontmatterRepair,
  meantFrontmatterOf,
  whyNoFrontmatter,
  type MeantFrontmatter,
} from "../../base/text/meant-frontmatter";
import { labelledTokens } from "../../base/text/numbers";
import type { Repair } from "../../base/text/repair";
import { globAsMeant } from "./globs";

type ScopedRule = NonNullable<Authoring["scopedRule"]>;

/** Each agent's key, and the ways in which people misspell them. */
const KEYS = "paths?|globs?|appl(?:y|ies)[-_]?to|file[-_]?match[-_]?pattern";
const SCOPE_KEY = new RegExp(`^(?:${KEYS})$`, "i");
const SCOPE_LINE = new RegExp(`^(?:${KEYS})[ \\t]*:`, "im");
const ALWAYS = /^(?:always[-_]?apply:\s*["']?true|inclusion:\s*["']?always|trigger:\s*["']?always_on)/im;
const EVERY_FILE = /^(?:\.?\/)?(?:\*\*\/)*\*\*?(?:\.\*)?$/;
const COMMENT = /(?<=^|\s)#(?=\s).*/gm;

interface Scope {
  readonly meant: MeantFrontmatter;
  readonly key: string;
  readonly globs: readonly string[];
}

export function scopeObservations(measurement: Measurement): Observation[] {
  const { agent, report } = measurement;
  const files = loadedBy(measurement).filter(({ row }) => /^(?:rule|instructions|import)$/.test(row.entry.kind));
  const isSent = ({ row: { entry } }: Loaded): boolean => entry.tier === "always" || entry.patterns !== undefined;
  const sent = new Set(files.filter(isSent).map(({ row }) => row.path));
  return files.flatMap((file): Observation[] => {
    const { row, document } = file;
    const isAlways = row.entry.tier === "always";
    const scope = (isAlways ? row.tokens : !sent.has(row.path)) ? scopeIn(document, agent, row.entry.kind) : undefined;
    // What is wrong with its bytes has a finding of its own.
    if (!scope || report.findings.some(({ code, path }) => code === "misread" && path === row.path)) return [];

    const rule = row.entry.kind === "rule" ? scopedRuleFor(agent, row.path) : undefined;
    const fault = rule && faultIn(scope, rule);
    if (!fault && !isAlways) return [];
    const tokens = isAlways ? (row.tokens ?? 0) : measurement.counter.count(document.text);
    const subject = `${row.path} (${labelledTokens(tokens, report.counter.kind)})`;
    const meant = scope.globs.length > 3 ? `${scope.globs.slice(0, 3).join(", ")}, …` : scope.globs.join(", ");
    const message = isAlways
      ? `${agent.name} sends ${subject} with every request, not only for ${meant}: ${fault ?? whyUnread(file, agent, scope)}.`
      : `${agent.name} does not send ${subject} for ${meant}: ${fault ?? ""}.`;
    const repair = fault && repairFor(file, scope, rule);
    return [
      {
        code: isAlways ? "unscoped" : "misread",
        path: row.path,
        ...(row.target && { target: row.target }),
        line: lineAt(document, scope.meant.spans.get(scope.key)?.start ?? 0),
        message,
        tokens,
        ...(repair && { repair }),
      },
    ];
  });
}

/** Undefined where the author has asked for every file, or for none. */
function scopeIn(document: Document, agent: Agent, kind: string): Scope | undefined {
  const meant = SCOPE_LINE.test(document.text.slice(0, 8192)) ? meantFrontmatterOf(document) : undefined;
  if (!meant || ALWAYS.test(document.text.slice(0, meant.end))) return undefined;
  const rule = kind === "rule" ? scopedRuleFor(agent, document.path) : undefined;
  const keys = [...meant.spans.keys()].filter((key) => SCOPE_KEY.test(key));
  const key = keys.find((one) => rule && one === keyOf(rule)) ?? keys[0];
  if (key === undefined) return undefined;
  const { start, end } = fieldSpan(document, meant, key);
  const typed = document.text
    .slice(start, end)
    .replace(/^[^:]*:/, "")
    .replace(COMMENT, "")
    .trim();
  const items = /^[-*] /.test(typed) ? typed.split(/^\s*[-*] /m) : typed.replace(/\s*\n\s*/g, " ");
  const globs = asGlobs(meant.isValidYaml ? meant.fields[key] : items);
  const isProse = (glob: string): boolean => /^https?:|^[^*]*[^,*]\s[^*]*$/.test(glob);
  const isLimited = globs.length > 0 && !globs.some((glob) => EVERY_FILE.test(glob) || isProse(glob));
  return isLimited ? { meant, key, globs } : undefined;
}

/** An agent that reads another's rules takes them in that agent's form. */
function scopedRuleFor(agent: Agent, path: string): ScopedRule | undefined {
  const own = agent.authoring?.scopedRule;
  const rules = own ? AGENTS.flatMap(({ authoring }) => authoring?.scopedRule ?? []) : [];
  return rules.find(({ folder }) => `/${path}`.includes(`/${folder}/`)) ?? own;
}

function keysOf(lines: readonly string[]): string[] {
  return lines.map((line) => line.slice(0, line.indexOf(":")));
}

function keyOf({ frontmatter }: ScopedRule): string | undefined {
  return keysOf(frontmatter([])).find((key) => SCOPE_KEY.test(key));
}

/** As a phrase with the way to fix it. */
function faultIn({ meant, key }: Scope, rule: ScopedRule): string | undefined {
  const wanted = keyOf(rule);
  if (key !== wanted) return whyNoFrontmatter(meant) ?? `it reads ${wanted}:, not ${key}:. Use that key`;
  const isParsed = meant.isValidYaml;
  return (
    whyNoFrontmatter(meant) ?? (isParsed ? undefined : "its frontmatter is not valid YAML. Put the values in quotes")
  );
}

function whyUnread({ row: { entry } }: Loaded, { authoring }: Agent, { key }: Scope): string {
  if (entry.importedAt) return `it is ${entry.reason}, which loads it whatever ${key}: says. Remove the import`;
  const folder = entry.kind === "rule" ? undefined : authoring?.scopedRule?.folder;
  if (folder) return `it does not read ${key}: in this file. Move the text to a rule in ${folder}`;
  return `it does not act on ${key}: here${entry.kind === "rule" ? ` (${entry.reason})` : ""}. Move the text to a skill, or to a page that is linked`;
}

/** Not where the globs would then match nothing, which would turn the rule off. */
function repairFor({ row, document }: Loaded, { meant, key, globs }: Scope, rule: ScopedRule): Repair | undefined {
  if (globs.some((glob) => /[|$;]|[^,]\s|^[!/]|\.\.\//.test(glob))) return undefined;
  const lines = rule.frontmatter(globs.map((glob) => globAsMeant(glob)));
  const newLines = new Map(keysOf(lines).map((own, at) => [own, lines[at] ?? ""]));
  const { start, end } = fieldSpan(document, meant, key);
  const old = document.text.slice(start, end);
  const added = [...newLines].flatMap(([own, line]) => (own === key || !meant.spans.has(own) ? line : []));
  // A file behind a link is another agent's too, which needs its own key.
  const isShared = row.target !== undefined && !newLines.has(key);
  if (isShared && !meant.isValidYaml) return undefined;
  newLines.set(key, [...(isShared ? [old] : (old.match(COMMENT) ?? [])), ...added].join("\n"));
  return frontmatterRepair(`Load ${row.path} only for ${globs.join(", ")}`, document, newLines);
}
