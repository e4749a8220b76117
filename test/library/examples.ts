import { readFileSync } from "node:fs";

export interface Example {
  /** The page and the line that it starts on. */
  readonly where: string;
  readonly code: string;
}

export function examplesIn(page: string): Example[] {
  const text = readFileSync(page, "utf8");
  return Array.from(text.matchAll(/^```ts\n(.*?)^```$/gms), ({ index, 1: code = "" }) => ({
    where: `${page}:${text.slice(0, index).split("\n").length}`,
    code,
  }));
}

/** Turns each `expression; // => value` into an assertion. */
export function withAssertions(code: string): string {
  const asserting = code.replace(/^(.+); \/\/ => (.+)$/gm, "assert.deepEqual($1, $2);");
  return `import assert from "node:assert/strict";\n${asserting}`;
}
