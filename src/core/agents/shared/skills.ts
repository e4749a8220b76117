import { nameOf, parentOf } from "../../files/paths";
import { parsedOnce } from "../../text/document";
import { parseYamlFields } from "../../text/frontmatter";
import type { Listed, Scan } from "../scan";
import { noteWrongCase } from "./letter-case";
import { described, type Described } from "./listed";
import { noteOn } from "./rules";
import { walk } from "./walk";

export interface SkillSearch {
  readonly agentName: string;
  /** How many folders deep a skill may be. Default: any depth. */
  readonly levels?: number;
  /** Whether folders whose names start with a dot are searched. */
  readonly entersHidden?: boolean;
}

/** Every SKILL.md in and under a folder. One that is spelled in another letter case is noted. */
export async function skillsUnder(scan: Scan, folder: string, search: SkillSearch): Promise<Described[]> {
  const { agentName, levels = Infinity, entersHidden = false } = search;
  const enters = ({ name }: Listed): boolean => entersHidden || !name.startsWith(".");
  const skills: Described[] = [];
  for (const { name, path } of await walk(scan, folder, { depth: levels + 1, enters })) {
    const document = name === "SKILL.md" ? await scan.read(path) : undefined;
    if (document) skills.push(described(document));
    else if (name.toUpperCase() === "SKILL.MD" && parentOf(parentOf(path)) === folder) {
      await noteWrongCase(scan, agentName, parentOf(path), ["SKILL.md"]);
    }
  }
  return skills;
}

/** Why an agent leaves a skill or a subagent out, as a phrase with the way to mend it, and the field at fault. */
export interface Flaw {
  readonly why: string;
  readonly field?: string;
}

const NO_FRONTMATTER_FLAW: Flaw = { why: "it has no frontmatter. Add one with a name and a description" };

/** Keeps the items without a flaw, and notes each of the others on the line at fault. */
export function withoutFlawed<Item extends Described>(
  scan: Scan,
  agentName: string,
  items: readonly Item[],
  flawOf: (item: Item) => Flaw | undefined,
): Item[] {
  return items.filter((item) => {
    const { document, frontmatter, slug } = item;
    const flaw = frontmatter.end === 0 ? NO_FRONTMATTER_FLAW : flawOf(item);
    if (!flaw) return true;
    const subject = nameOf(document.path) === "SKILL.md" ? `the skill ${slug}` : scan.display(document.path);
    noteOn(scan, item, flaw.field ?? "", "not-loaded", `${agentName} does not list ${subject}: ${flaw.why}.`);
    return false;
  });
}

export function missingField(item: Described, ...fields: readonly ("name" | "description")[]): Flaw | undefined {
  const field = fields.find((wanted) => item[wanted] === undefined);
  return field && { field, why: `it has no ${field}. Add one to its frontmatter` };
}

const verdictsOf = parsedOnce(() => new Map<string, boolean>());

/** Frontmatter that is not YAML. `isMended` says which of the faulty fields the agent puts right by itself. */
export function invalidYaml(
  { document, frontmatter }: Described,
  isMended?: (value: string) => boolean,
): Flaw | undefined {
  if (frontmatter.isValidYaml) return undefined;
  const verdicts = verdictsOf(document);
  const faulty = [...frontmatter.spans].flatMap(([field, { start, end }]) => {
    const lines = document.text.slice(start, end);
    if (!verdicts.has(field)) verdicts.set(field, parseYamlFields(lines) !== undefined);
    return verdicts.get(field) ? [] : [{ field, value: lines.slice(lines.indexOf(":") + 1).trim() }];
  });
  const beyondMending = faulty.find(({ value }) => value.includes("\n") || !isMended?.(value));
  if (faulty.length > 0 && !beyondMending) return undefined;
  return { field: beyondMending?.field, why: "its frontmatter is not valid YAML. Put the value in quotes" };
}

/** The description as YAML gives it, for an agent that does not trim it. */
export function rawDescription({ frontmatter, description = "" }: Described): string {
  return typeof frontmatter.fields.description === "string" ? frontmatter.fields.description : description;
}
