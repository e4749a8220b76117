import { json } from "./json";
import { text } from "./text";

/** The first is the default. */
export const FORMATS = { text, json } as const;

export interface FormatFlags {
  readonly format: keyof typeof FORMATS;
  readonly top: number;
}
