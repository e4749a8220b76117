import fc from "fast-check";
import { expect, test } from "vitest";
import { basisFor, planOrFaults, reviewed } from "../../src/features/fixes/review";
import { analysisOf, filler } from "../support/workspace";

const [A, B, C, D] = [1, 2, 3, 4].map((seed) => filler(300, seed).replaceAll("\n", " ").trim());
const textOf = (...blocks) => `${blocks.join("\n\n")}\n`;
const BEFORE = textOf("# App", A, B, C, "## Notes", D);
const move = (id, to = "docs/out.md") => ({ do: "move", text: [id], to });

/** The steps are made for `before`, and measured on `after`. */
function review(steps, after, before = BEFORE) {
  const [then, now] = [before, after].map((text) =>
    analysisOf(typeof text === "string" ? { "CLAUDE.md": text } : text),
  );
  const ticked = steps.map(({ isTicked = true, ...step }) => ({ step, isTicked }));
  return reviewed(now, basisFor(then, {}), ticked);
}
const movedBy = ({ plan }) => plan.files.find(({ before }) => before === null)?.after.replace(/^#.*\n+/gm, "");

test.each([
  ["lines are added above", textOf("# App", "New.", "Newer.", A, B, C, "## Notes", D), [B, C], false],
  ["a block above is deleted", textOf("# App", B, C, "## Notes", D), [B, C], false],
  ["line ends change", BEFORE.replaceAll("\n", "\r\n"), [B, C], false],
  ["one of its blocks moves up", textOf("# App", C, A, B, "## Notes", D), [C, B], true],
  [
    "its block and the one above are edited",
    textOf("# App", `${A} Too.`, `Now ${B}`, C, "## Notes", D),
    [`Now ${B}`, C],
    true,
  ],
  [
    "a block is split",
    textOf("# App", A, B.slice(0, 150).trim(), B.slice(150).trim(), C),
    [B.slice(0, 150).trim(), B.slice(150).trim(), C],
    true,
  ],
  [
    "blocks are added in it and beside it",
    textOf("# App", A, "Before.", B, "Within.", C, "After.", "## Notes", D),
    [B, "Within.", C],
    true,
  ],
])("a range of lines follows its text when %s", (_, after, blocks, isChanged) => {
  const result = review([move("CLAUDE.md:5-7")], after);
  expect(movedBy(result).replaceAll("\r", "").trim()).toBe(blocks.join("\n\n"));
  expect(result.steps[0].isChanged).toBe(isChanged);
});

test("whatever is added and deleted around it, a range takes its own block and no other", () => {
  const others = fc.array(fc.constantFrom(A, C, D, "## Notes", "```\ncode\n```", "---", "- an item"), { maxLength: 6 });
  fc.assert(
    fc.property(others, others, (above, below) => {
      const moved = movedBy(review([move("CLAUDE.md:5")], textOf("# App", ...above, B, ...below)));
      expect(moved.trim()).toBe(B);
    }),
    { numRuns: 25 },
  );
});

test.each([
  ["is renamed", textOf("# App", A, B, C, "## Remarks", D)],
  ["gets a namesake above it", textOf("# App", "## Notes", "Others.", "## More", A, B, C, "## Notes", D)],
])("a section is followed when its heading %s", (_, after) => {
  expect(movedBy(review([move("CLAUDE.md#notes")], after)).trim()).toBe(D);
});

test("a repair that names a line follows it", () => {
  const files = (...above) => ({
    "GEMINI.md": textOf("@a.md", "@b.md"),
    "a.md": filler(2000),
    "b.md": textOf("# B", ...above, "@a.md"),
  });
  const { plan } = review([{ do: "repair", id: "remove-import:b.md:3" }], files("New."), files());
  expect(plan.steps.map(({ id }) => id)).toEqual(["remove-import:b.md:5"]);
});

test("a step whose text is gone or whose edit is bad spoils no other, and an unticked one is measured apart", () => {
  const steps = [
    move("CLAUDE.md:3"),
    move("CLAUDE.md:5", "../out.md"),
    move("CLAUDE.md:7"),
    { ...move("CLAUDE.md#notes"), isTicked: false },
  ];
  const result = review(steps, textOf("# App", B, C, "## Notes", D));
  expect(result.steps.map(({ fault, measured }) => fault ?? measured.changes.length)).toEqual([
    "Its text is no longer in the file.",
    expect.stringContaining("outside the project"),
    1,
    1,
  ]);
  expect(movedBy(result).trim()).toBe(C);
});

test("a model's answer is measured against the text that it was shown", () => {
  const basis = basisFor(analysisOf({ "CLAUDE.md": BEFORE }), {});
  const now = analysisOf({ "CLAUDE.md": `New.\n\n${BEFORE}` });
  const answer = (id) => planOrFaults(now, basis, { schemaVersion: 1, steps: [move(id)] });
  expect(movedBy({ plan: answer("CLAUDE.md:5") }).trim()).toBe(B);
  expect(answer("CLAUDE.md#none")).toEqual({ faults: [{ step: 1, reason: expect.stringContaining("no section") }] });
});
