import { distance } from "fastest-levenshtein";
import { foldersDownTo, nameOf, parentOf } from "../../files/paths";
import { parsedOnce } from "../../base/text/document";
import { asText } from "../../base/text/fields";
import { parseYamlFields, type Frontmatter } from "../../base/text/frontmatter";
import { fieldSpan, frontmatterRepair, meantFrontmatterOf, whyNoFrontmatter } from "../../base/text/meant-frontmatter";
import { labelledTokens } from "../../base/text/numbers";
import type { Repair } from "../../base/text/repair";
import type { Listed, Scan } from "../scan";
import { described, type Described } from "./listed";
import { noteOn } from "./rules";
import { noteStraySkills } from "./stray-skills";
import { isNotPackages, walk } from "./walk";

export interface SkillSearch {
  /** Given, what was meant to be a skill and is none to this agent is noted. */
  readonly agentName?: string;
  /** How many folders deep a skill may be. Default: any depth. */
  readonly levels?: number;
  /** Default: into each folder whose name does not start with a dot. */
  readonly enters?: (folder: Listed) => boolean;
}

/** Every SKILL.md in and under a folder. */
export function skillsUnder(scan: Scan, folder: string, search: SkillSearch): Described[] {
  const { agentName, levels = Infinity, enters = ({ name }: Listed) => !name.startsWith(".") } = search;
  const skills: Described[] = [];
  for (const { name, path } of walk(scan, folder, { depth: levels + 1, enters })) {
    const document = name === "SKILL.md" ? scan.read(path) : undefined;
    if (document) skills.push(described(document));
  }
  if (agentName) noteStraySkills(scan, agentName, folder, { takesTop: true, takesGroups: levels > 1 });
  return skills;
}

/** The usual search, of each folder in turn. `levels` 1 finds exactly `<folder>/<skill>/SKILL.md`. */
export function findSkills(scan: Scan, folders: readonly string[], levels = 1): Described[] {
  const skills: Described[] = [];
  for (const folder of new Set(folders)) {
    const found = skillsUnder(scan, folder, { levels, enters: isNotPackages });
    skills.push(...found.filter(({ document }) => parentOf(document.path) !== folder));
  }
  return skills;
}

/** Why an agent leaves a skill or a subagent out, as a phrase with the way to fix it, and the field at fault. */
export interface Flaw {
  readonly why: string;
  readonly field?: string;
  readonly repair?: Repair;
}

function noFrontmatter({ document }: Described): Flaw {
  const meant = meantFrontmatterOf(document);
  const why = meant && whyNoFrontmatter(meant);
  return why
    ? { why, repair: frontmatterRepair("Move the frontmatter to line 1", document) }
    : { why: "it has no frontmatter. Add one with a name and a description" };
}

/**
 * Keeps the items without a flaw, and notes each of the others on the line at fault. Having no frontmatter is a flaw
 * unless `mayBeBare`.
 */
export function withoutFlawed<Item extends Described>(
  scan: Scan,
  agentName: string,
  items: readonly Item[],
  flawOf: (item: Item) => Flaw | undefined,
  { mayBeBare = false } = {},
): Item[] {
  return items.filter((item) => {
    const { document, frontmatter, slug } = item;
    const flaw = frontmatter.end === 0 && !mayBeBare ? noFrontmatter(item) : flawOf(item);
    if (!flaw) return true;
    const subject = nameOf(document.path) === "SKILL.md" ? `the skill ${slug}` : scan.display(document.path);
    const tokens = scan.at.count(document.text);
    const message = `${agentName} does not list ${subject} (${labelledTokens(tokens, "estimate")}): ${flaw.why}.`;
    noteOn(scan, item, flaw.field ?? "", "not-loaded", message, { tokens, repair: flaw.repair });
    return false;
  });
}

/** For an agent that lists something else, `standIn`, in the place of a description that it does not find. */
export function noteUnreadDescription(scan: Scan, agentName: string, item: Described, standIn: string): void {
  const { document, frontmatter, name, slug } = item;
  const meant = frontmatter.fields.description === undefined ? meantFrontmatterOf(document) : undefined;
  const key = meant && (meant.spans.has("description") ? "description" : misspelling(meant, "description"));
  if (!meant || key === undefined) return;
  const flaw = frontmatter.end === 0 ? noFrontmatter(item) : (invalidYaml(item) ?? missingField(item, "description"));
  if (!flaw) return;
  const tokens = scan.at.count(asText(meant.fields[key]) ?? "");
  const message = `${agentName} lists ${name ?? slug} by ${standIn}, not by its description (${labelledTokens(tokens, "estimate")}): ${flaw.why}.`;
  noteOn(scan, item, key, "not-loaded", message, { tokens, repair: flaw.repair });
}

function misspelling({ spans }: Frontmatter, wanted: string): string | undefined {
  const isNear = (key: string): boolean =>
    key === wanted || (wanted === "description" && (key === "desc" || distance(key, wanted) <= 2));
  return spans.has(wanted) ? undefined : [...spans.keys()].find((key) => isNear(key.toLowerCase()));
}

export function missingField(item: Described, ...fields: readonly ("name" | "description")[]): Flaw | undefined {
  const field = fields.find((wanted) => item[wanted] === undefined);
  const typed = field && misspelling(item.frontmatter, field);
  if (!field || !typed) return field && { field, why: `it has no ${field}. Add one to its frontmatter` };
  const { start, end } = fieldSpan(item.document, item.frontmatter, typed);
  const lines = field + item.document.text.slice(start + typed.length, end);
  const repair = frontmatterRepair(`Change ${typed}: to ${field}:`, item.document, new Map([[typed, lines]]));
  return { field: typed, why: `it reads ${field}:, not ${typed}:. Use that key`, repair };
}

const TYPE_FAULTS = { string: "is not text. Put it in quotes", boolean: "must be true or false, without quotes" };

export type FieldTypes = Readonly<Record<string, keyof typeof TYPE_FAULTS>>;

export const TEXT_FIELDS: FieldTypes = { name: "string", description: "string" };

/** For an agent that checks the type of each field that is there. A key with nothing after it is not text. */
export function mistyped({ frontmatter: { fields } }: Described, types: FieldTypes): Flaw | undefined {
  const wrong = Object.entries(types).find(([key, type]) => fields[key] !== undefined && typeof fields[key] !== type);
  return wrong && { field: wrong[0], why: `its ${wrong[0]} ${TYPE_FAULTS[wrong[1]]}` };
}

/** The item with its description as YAML gives it, for an agent that neither trims it nor minds a blank one. */
export function withRawDescription<Item extends Described>(item: Item): Item {
  const { description } = item.frontmatter.fields;
  return typeof description === "string" ? { ...item, description } : item;
}

const verdictsOf = parsedOnce(() => new Map<string, boolean>());

/** Frontmatter that is not YAML. `isRepaired` says which of the faulty fields the agent puts right by itself. */
export function invalidYaml(
  { document, frontmatter }: Described,
  isRepaired?: (value: string) => boolean,
): Flaw | undefined {
  if (frontmatter.isValidYaml) return undefined;
  const verdicts = verdictsOf(document);
  const faulty = [...frontmatter.spans].flatMap(([field, { start, end }]) => {
    const lines = document.text.slice(start, end);
    if (!verdicts.has(field)) verdicts.set(field, parseYamlFields(lines) !== undefined);
    return verdicts.get(field) ? [] : [{ field, value: lines.slice(lines.indexOf(":") + 1).trim() }];
  });
  const beyondRepair = faulty.find(({ value }) => !isRepaired?.(value));
  if (faulty.length > 0 && !beyondRepair) return undefined;
  const repair = frontmatterRepair("Put the value in quotes", document);
  return { field: beyondRepair?.field, why: "its frontmatter is not valid YAML. Put the value in quotes", repair };
}

/** For an agent that does not search a folder which is itself a skill. */
export function outermost(skills: readonly Described[]): Described[] {
  const folders = new Set(skills.map(({ document }) => parentOf(document.path)));
  return skills.filter(
    ({ document }) => !foldersDownTo(parentOf(parentOf(document.path))).some((folder) => folders.has(folder)),
  );
}
