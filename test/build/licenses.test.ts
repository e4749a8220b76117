import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { licensesOf } from "../../scripts/build/licenses";

function licensesOfBundle(contents: string): { text: string; names: (string | undefined)[] } {
  const stdin = { contents, resolveDir: "." };
  const { metafile } = buildSync({ stdin, bundle: true, platform: "node", write: false, metafile: true });
  const text = licensesOf([metafile, metafile]);
  return { text, names: [...text.matchAll(/^=+\n(\S+) \d/gm)].map(([, name]) => name) };
}

test("each bundled package is listed once with the text of its licence, and no other package is", () => {
  const { text, names } = licensesOfBundle(`export * from "@valibot/to-json-schema"; export * from "valibot";`);
  expect(names).toEqual(["@valibot/to-json-schema", "valibot"]);
  expect(text).toContain("Permission is hereby granted");
});

test("the packages that a bundled package embeds are listed too", () => {
  expect(licensesOfBundle(`export * from "minimatch";`).names).toContain("brace-expansion");
});
