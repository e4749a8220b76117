// Writes the config's JSON Schema, which editors use for completion.
import { writeFileSync } from "node:fs";
import { SCHEMA_FILE, schemaText } from "./generate";

writeFileSync(SCHEMA_FILE, schemaText());
