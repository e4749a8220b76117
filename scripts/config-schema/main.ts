// Writes the config's JSON Schema, which editors use for completion, and the same keys as the extension's settings.
import { readFileSync, writeFileSync } from "node:fs";
import { SCHEMA_FILE, schemaText } from "./generate";
import { settingsFromSchema } from "./settings";

writeFileSync(SCHEMA_FILE, schemaText());

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
manifest.contributes.configuration[0].properties = settingsFromSchema();
writeFileSync("package.json", `${JSON.stringify(manifest, null, 2)}\n`);
