import { github } from "./github";
import { json } from "./json";
import { markdown } from "./markdown";
import { sarif } from "./sarif";
import { text } from "./text";

/** The first is the default. */
export const FORMATS = { text, json, markdown, sarif, github } as const;

export interface FormatFlags {
  readonly format: keyof typeof FORMATS;
  readonly top: number;
}
