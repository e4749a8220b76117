// What Cline's rules and skills have in common.
import type { Scan } from "../scan";
import { firstOfEachName } from "../shared/hidden";
import { promptOf } from "../shared/launch";
import { pathFromVariable } from "../shared/layers";
import type { Described } from "../shared/listed";
import { invalidYaml, mistyped, type FieldTypes, type Flaw } from "../shared/skills";

export const RULE_FIELDS: FieldTypes = { name: "string", disabled: "boolean", enabled: "boolean" };

export function userFolder(scan: Scan): string {
  return pathFromVariable(scan, "CLINE_DIR", "~/.cline");
}

export function flawOf(item: Described, types: FieldTypes): Flaw | undefined {
  // To Cline, a key with nothing after it is not there.
  const given = Object.entries(types).filter(([key]) => item.frontmatter.fields[key] !== null);
  const bodyFlaw = promptOf(item) ? undefined : { why: "it has no text below its frontmatter. Add some" };
  if (item.frontmatter.isOneText) return bodyFlaw;
  return invalidYaml(item) ?? mistyped(item, Object.fromEntries(given)) ?? bodyFlaw;
}

export function isDisabled({ frontmatter: { fields } }: Described): boolean {
  return (fields.disabled ?? fields.enabled === false) === true;
}

/** Of several with one name, in any letter case, the last that was found wins. */
export function lastOfEachName<Item extends Described & { readonly name: string }>(
  scan: Scan,
  items: readonly Item[],
): Item[] {
  return firstOfEachName(scan, "Cline", items.toReversed(), ({ name }) => name.toLowerCase()).reverse();
}
