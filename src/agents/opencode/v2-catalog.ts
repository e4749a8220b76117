// opencode 2 offers MCP tools as TypeScript signatures, in one catalog of limited size.
import { sum } from "../../base/lists";
import { oncePerObject } from "../../base/memo";
import { asFields, asList, asText } from "../../base/text/fields";
import { agentsOwnTools, once, safeName, toolCount } from "../mcp/sending";
import type { Measured, Sent, Tool } from "../mcp/support";

/** What its own tools leave of the catalog's 2,000, in its unit of four characters. */
const ROOM = 785;
const SUMMARY_CHARACTERS = 120;
/** A catalog that leaves tools out tells how to search for them. */
const SEARCH_TOKENS = 175;

export function isInCatalog({ fields }: Measured): boolean {
  return fields.codemode !== false;
}

export function catalogPart(server: Measured, all: readonly Measured[]): Sent {
  const shown = shownLines(all);
  const lines = shown.get(server.name) ?? [];
  const isPartial = (other: Measured): boolean =>
    isInCatalog(other) && (shown.get(other.name)?.length ?? 0) < other.tools.length;
  const heading = server.tools.length > 0 ? headingOf(server) : "";
  return {
    tier: "listed",
    what: `the signatures of ${isPartial(server) ? `${lines.length} of ` : ""}${toolCount(server.tools)}`,
    parts: [once(server, all, isPartial, agentsOwnTools(SEARCH_TOKENS)), heading, ...lines.map((line) => `${line}\n`)],
  };
}

/** By server. They take turns, each with its shortest line, for as long as that fits. */
const shownLines = oncePerObject((all: readonly Measured[]): Map<string, string[]> => {
  const servers = all.filter(isInCatalog).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const costOf = (line: string): number => Math.round(line.length / 4);
  const turns = servers.flatMap(({ name, tools }) =>
    tools
      .map((tool) => lineOf(name, tool))
      .sort((a, b) => costOf(a) - costOf(b))
      .map((line, turn) => ({ name, line, turn })),
  );
  let room = ROOM - sum(servers.map(headingOf).map(costOf));
  const shown = new Map<string, string[]>();
  for (const { name, line } of turns.sort((a, b) => a.turn - b.turn)) {
    if (costOf(line) > room) continue;
    room -= costOf(line);
    shown.set(name, [...(shown.get(name) ?? []), line]);
  }
  return shown;
});

function headingOf({ name, tools }: Measured): string {
  return `- ${safeName(name)} (${toolCount(tools)})\n`;
}

function lineOf(server: string, { name, description, inputSchema }: Tool): string {
  const member = (key: string): string => (/^\w+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`);
  const [first = ""] = description.split("\n", 1).map((line) => line.trim());
  const summary = first.length > SUMMARY_CHARACTERS ? `${first.slice(0, SUMMARY_CHARACTERS - 3)}...` : first;
  const call = `tools${member(safeName(server))}${member(safeName(name))}(${typeOf(inputSchema, "")})`;
  return `  - ${call}: Promise<unknown>${summary && ` // ${summary}`}`;
}

/** Without the notes that it adds on limits and defaults. */
function typeOf(schema: unknown, indent: string): string {
  const { type, items, properties, required, anyOf, enum: values } = asFields(schema);
  if (Array.isArray(values)) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (Array.isArray(anyOf)) return anyOf.map((one) => typeOf(one, indent)).join(" | ");
  if (type === "array") return `Array<${typeOf(items, indent)}>`;
  if (type !== "object") return type === "integer" ? "number" : asList(type).join(" | ") || "unknown";
  const inner = `${indent}  `;
  const fields = Object.entries(asFields(properties)).map(([key, field]) => {
    const about = asText(asFields(field).description);
    const mark = asList(required).includes(key) ? "" : "?";
    return `${about ? `${inner}/** ${about} */\n` : ""}${inner}${key}${mark}: ${typeOf(field, inner)},\n`;
  });
  return `{\n${fields.join("")}${indent}}`;
}
