import { expect, test } from "vitest";
import { parse } from "yaml";
import { parsePlainYaml } from "../../src/base/text/plain-yaml";

test("it reads the usual forms of frontmatter", () => {
  const text = `name: ship\ndescription: >-\n  Ships a\n  release — now\ntools: [Read, "Bash(ls)"]\npaths:\n- 'src/**'\nmetadata:\n  short: true\n  note: |\n    a\n     b\nglobs:\n`;
  expect(parsePlainYaml(text)).toEqual(parse(text));
  expect(parsePlainYaml(text.replaceAll("\n", "\r\n"))).toEqual(parse(text));
});

test("it reads lists of mappings and of lists, and a key with only a space after it", () => {
  const text = `globs: \nmodes:\n  - slug: a\n    name: 🌐 A\n    groups:\n      - read\n      - - edit\n        - only: (a|b)\n\n  - slug: b\n`;
  expect(parsePlainYaml(text)).toEqual(parse(text));
});

test("wherever it does not give up, it gives what the library gives", () => {
  const STARTS = ["a:", "b: ", "c:  ", "d: ", "null: ", "  e: ", "  f:", "    g: ", "- ", "  - ", "  ", "   ", "", "#"];
  STARTS.push("- h: ", "- i:", "- - ", "  - j: ", "    k: ", "    - ", "    ");
  const VALUES = `x,x y,>,>-,|,|-,[x],[x y],"x","x\\n\\"",'x',true,True,~,1,/x,é,(x,🌐,,,,`.split(",");
  const MARKS = [..."\"'[]{},:#-?*&!%@`|>\\ \t\r\xa0\u3000\x85x", ": ", " #", ", ", "---", "..."];
  let state = 1;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  const any = (list) => list[below(list.length)];
  const marked = (text, at = below(text.length + 1)) => text.slice(0, at) + any(MARKS) + text.slice(at);
  const line = (starts) => `${any(starts)}${below(4) ? any(VALUES) : marked(any(VALUES))}`;
  const trimmed = (text) => (below(3) ? text.trimEnd() : text);
  const outcome = (read) => {
    try {
      return read();
    } catch {
      return "refused";
    }
  };

  let read = 0;
  for (let round = 0; round < 100_000; round++) {
    const opening = below(4)
      ? line(STARTS.slice(0, 4))
      : any(["a: |\n  x", "a:\n- b: >\n    x", "a:\n  - b: |-\n    x"]);
    const lines = [opening, ...Array.from({ length: below(4) }, () => line(STARTS))];
    const text = lines.map(trimmed).join(below(8) ? "\n" : "\r\n") + (below(8) ? "\n" : "");
    const value = outcome(() => parsePlainYaml(text));
    if (value === undefined) continue;
    read++;
    expect([text, value]).toEqual([text, outcome(() => parse(text, { logLevel: "error" }))]);
  }
  expect(read).toBeGreaterThan(5000);
}, 60_000);
