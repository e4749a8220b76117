import JSON5 from "json5";
import { parse as parseJsonc, type ParseError } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parsedOnce } from "../../base/text/document";
import { isFields, parseYamlFields, type Fields } from "../../base/text/frontmatter";
import type { Scan } from "../scan";

/** `json` is strict. `jsonc` allows comments and trailing commas. */
export type SettingsFormat = "json" | "jsonc" | "json5" | "toml" | "yaml";

const PARSERS = {
  json: parser((text) => JSON.parse(text) as unknown),
  jsonc: parser((text) => {
    const errors: ParseError[] = [];
    const value: unknown = parseJsonc(text, errors, { allowTrailingComma: true });
    return errors.length === 0 ? value : undefined;
  }),
  json5: parser((text) => JSON5.parse<unknown>(text)),
  toml: parser((text) => parseToml(text)),
  yaml: parser(parseYamlFields),
};

/** An agent's own settings. A file that is missing gives none, and so does one that the agent cannot parse. */
export function readSettings(scan: Scan, path: string, format: SettingsFormat): Fields {
  return readValidSettings(scan, path, format) ?? {};
}

/** Undefined for a file that is missing, blank or broken. */
export function readValidSettings(scan: Scan, path: string, format: SettingsFormat): Fields | undefined {
  const document = scan.read(path);
  if (!document?.text.trim()) return undefined;
  const fields = PARSERS[format](document);
  if (fields) return fields;
  const name = format === "jsonc" ? "JSON" : format.toUpperCase();
  const message = `${scan.display(path)} is not valid ${name}, so its settings are not applied. Fix its syntax.`;
  scan.note({ code: "not-loaded", path, message, failsStrict: true });
  return undefined;
}

function parser(parse: (text: string) => unknown) {
  return parsedOnce((text): Fields | undefined => {
    try {
      const value = parse(text);
      return isFields(value) ? value : undefined;
    } catch {
      return undefined;
    }
  });
}
