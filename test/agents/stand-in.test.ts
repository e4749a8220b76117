import { expect, test } from "vitest";
import { replaceStandIns, standIn } from "../../src/agents/shared/stand-in";

const marked = (text) => replaceStandIns(text, (characters) => `[${characters}]`);

test("a stand-in of any length that an agent uses is found whole", () => {
  for (let length = 24; length < 400; length++) expect(marked(`(${standIn(length)})\n`)).toBe(`([${length}])\n`);
});

test("a user's own sentence is left alone", () => {
  expect(marked("This sentence stands out. This sentence.")).toBe("This sentence stands out. This sentence.");
});
