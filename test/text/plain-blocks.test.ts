import { expect, test } from "vitest";
import { plainBlocksOf } from "../../src/agents/claude/blocks";
import { decodeAsUtf8 } from "../../src/base/text/decode";
import { documentOf } from "../../src/base/text/document";
import { blocksIn } from "../../src/base/text/markdown";

const plainBlocksIn = (text) => plainBlocksOf(documentOf(decodeAsUtf8(Buffer.from(text)), "/a.md", "/a.md"));

test("it finds plain code and comments without the lexer, and gives up on HTML", () => {
  expect(plainBlocksIn("- a\n  ```\n  b\n  ```\n```py\n@a.b\n```\n<!-- c -->\n")).toEqual({
    code: [{ start: 20, end: 34 }],
    comments: [{ start: 35, end: 45 }],
  });
  expect(plainBlocksIn("<div>\n```\n\n@a.md\n```\n")).toBeUndefined();
});

test("wherever it does not give up, its code is code to the lexer, and its comments are all of the lexer's", () => {
  const STARTS = ["", "", "", "", "", " ", "  ", "   ", "    ", "\t", "- ", "1. ", "> ", "  - ", "> - ", "# "];
  const LINES =
    '```,```,```,```sh,````,``` ,~~~,,,,a,a b,`a,<!-- a -->,<!---->,<!-- a,-->,<b>,[a],[a]:,[a,]: b,",===,---,-';
  let state = 1;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  const any = (list) => list[below(list.length)];
  const line = () => any(STARTS) + any(LINES.split(","));
  const fence = (indent = any(STARTS.slice(0, 8))) => ["```", line(), "```"].map((one) => indent + one).join("\n");

  let found = 0;
  for (let round = 0; round < 50_000; round++) {
    const parts = Array.from({ length: 1 + below(6) }, () => any([line, line, line, fence, () => "<!-- a -->"])());
    const text = `\n${parts.join("\n")}${any(["", "\n"])}`;
    const plain = plainBlocksIn(text);
    if (!plain) continue;
    found += plain.code.length + plain.comments.length;
    const spansOf = (type) =>
      blocksIn(text).flatMap(({ start, end, token }) => (token.type === type ? { start, end } : []));
    expect([text, spansOf("html"), spansOf("code")]).toEqual([
      text,
      plain.comments,
      expect.arrayContaining(plain.code),
    ]);
  }
  expect(found).toBeGreaterThan(10_000);
}, 60_000);
