import { asList, splitOutsideBraces } from "../../base/text/fields";
import type { Described } from "../shared/listed";

const SCOPE_KEYS = ["applyTo", "paths"];

export interface RuleFields {
  readonly globs: readonly string[];
  readonly description: string;
  readonly excludedAgents: readonly string[];
}

/**
 * Only text counts. Of frontmatter that is not valid YAML it reads nothing but the rest of the scope's own line, so a
 * list on the lines below is lost and the rule is sent whole.
 */
export function ruleFieldsOf({ document, frontmatter }: Described): RuleFields {
  const { fields, spans, isValidYaml } = frontmatter;
  if (isValidYaml) {
    const scope = fields.applyTo ?? fields.paths;
    return {
      globs: typeof scope === "string" || Array.isArray(scope) ? globsIn(scope) : [],
      description: typeof fields.description === "string" ? fields.description.trim() : "",
      excludedAgents: asList(fields.excludeAgent),
    };
  }
  const [span] = frontmatter.isOneText ? [] : SCOPE_KEYS.flatMap((key) => spans.get(key) ?? []);
  const line = /:(.*)/.exec(span ? document.text.slice(span.start, span.end) : "")?.[1] ?? "";
  const typed = line.trim().replace(/^["']|["']$/g, "");
  return { globs: globsIn(typed), description: "", excludedAgents: [] };
}

/** Commas part a text, but not an item of a list. */
function globsIn(scope: string | unknown[]): string[] {
  return asList(typeof scope === "string" ? splitOutsideBraces(scope) : scope);
}
