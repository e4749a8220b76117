import { describe, expect, test } from "vitest";
import { fragmentsOf } from "../../src/features/markdown/anchors";
import { headingsOf } from "../../src/features/markdown/headings";
import { codeOf, definitionsOf, linksOf, referencesOf } from "../../src/features/markdown/links";
import { SHAPES } from "../hardening/shapes";
import { documentOf } from "../support/document";

const spans = (of, text) => of(documentOf(text)).map(({ start, end }) => text.slice(start, end));

describe.each(["\n", "\r\n"])("with the line end %j,", (lineEnd) => {
  const saved = (text) => text.replaceAll("\n", lineEnd);

  test.each([
    [
      "indented code under an item",
      '- a\n\n      handlers[name](event)\n      <script src="app.js">\n\n[b](b.md)',
      ["b.md"],
    ],
    ["a lone backtick two items apart", "- a ` b\n- [c](c.md)\n- d ` e", ["c.md"]],
    ["brackets in a label", "[app/[id]/page.tsx](app/[id]/page.tsx)", ["app/[id]/page.tsx"]],
    ["an image in a link", '[![a](a.png "A")](<b c.md>)', ["a.png", "b c.md"]],
    [
      "a quote, a table and a heading",
      "> [a\n> b](a.md)\n\n| x |\n|---|\n| [b](b.md) |\n\n# [c](c.md)",
      ["a.md", "b.md", "c.md"],
    ],
    ["definitions and footnotes", "[a]: a.md\n[Note]: use tabs\n\n[^1]: word\n\n    [b](b.md)", ["a.md", "b.md"]],
    [
      "HTML",
      '<img src="a.png">\n[b](b.md)\n\n    [c](c.md)\n\n<pre>\nd[e](f)\n</pre>\n\nSet src="g.js".',
      ["a.png", "b.md"],
    ],
    ["mentions", "@a.md and `x @b.md`, <!-- @c.md --> me@d.org\n\n```\n@e.md\n```", ["a.md"]],
  ])("the links are found among %s", (_, text, targets) => {
    expect(spans(linksOf, saved(text))).toEqual(targets);
  });

  test("headings have GitHub's anchors", () => {
    const text = saved("# _Optional_ flags\n## Q&amp;A ##\nCaf&eacute; `a_b`\n---\n> # [Q](x 'y')A\n# m[i][j]\n");
    expect([...fragmentsOf(documentOf(text)).values()]).toEqual(["optional-flags", "qa", "café-a_b", "qa-1", "mij"]);
    expect(headingsOf(documentOf(text)).map(({ title }) => title)).toEqual([
      "_Optional_ flags",
      "Q&amp;A",
      "Caf&eacute; `a_b`",
      "m[i][j]",
    ]);
  });

  test("references are those that are defined, and code is what is between its marks", () => {
    const text = saved(
      "[A], [b][a], [a][], [c] and `[a]`[^1].\n\n[a]: a.md\n[^1]: One.\n\n    Two.\n\n```js\nrun()\n```",
    );
    expect(referencesOf(documentOf(text)).map(({ label }) => label)).toEqual(["a", "a", "a", "^1"]);
    expect(spans(definitionsOf, text)).toEqual(["[a]: a.md", saved("[^1]: One.\n\n    Two.")]);
    expect(spans(codeOf, text)).toEqual(["[a]", "run()"]);
  });
});

test.each(Object.entries(SHAPES))("a file of %s is parsed, and its links are where they say", (_, shape) => {
  const text = `[first](first.md)\n\n${shape(32 * 1024)}`;
  const links = linksOf(documentOf(text));
  expect(links[0].target).toBe("first.md");
  expect(links.filter(({ start, end, target }) => text.slice(start, end) !== target)).toEqual([]);
});
