// Seeded series of edits, saves, applies, undos, redos, deletions and failing writes, on a real disk. After every call
// that changes the disk, which is wherever a kill could come, each passage that was on it still is.
import type * as fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { TokenBudgetError } from "../../src/base/errors";
import * as moves from "../../src/node/writer/moves";
import { Writer } from "../../src/node/writer/writer";
import { Project } from "../cli/support";
import { contentsOf, planFor, seeded, writerOf } from "./support";

const disk = vi.hoisted(() => ({ before: () => {}, after: () => {} }));
vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  const watched =
    (name) =>
    (...args) => {
      disk.before();
      const result = real[name](...args);
      disk.after();
      return result;
    };
  // No power is cut here, so waiting for the disk would only take time.
  return {
    ...real,
    fsyncSync() {},
    ...Object.fromEntries(["writeSync", "ftruncateSync", "unlinkSync"].map((name) => [name, watched(name)])),
  };
});
afterEach(() => void vi.restoreAllMocks());

const SEEDS = Array.from({ length: 8 }, (_, at) => at + 1);
const NAMES = ["AGENTS.md", "rule.md", "docs/a.md", "docs/deep/b.md", "notes/c.md"];

const passagesIn = (text) => text?.match(/^Passage \d+ ends\.\n/gm) ?? [];

/** Gives how often each outcome came up. */
async function runSeries(seed) {
  const { below, oneOf } = seeded(seed);
  let made = 0;
  const passage = () => `Passage ${made++} ends.\n`;
  const project = new Project(
    Object.fromEntries(NAMES.slice(0, 3).map((name) => [name, passage() + passage() + passage()])),
  );
  const write = writerOf(project);
  const [applied, unsaved, counts] = [[], {}, { apply: 0, undo: 0, redo: 0, refused: 0 }];
  const onDisk = () => new Set(Object.values(contentsOf(project)).flatMap(passagesIn));

  /** Moves passages, often both ways, and removes a duplicate. */
  function newPlan() {
    const seen = { ...contentsOf(project), ...unsaved };
    const texts = {};
    const textOf = (name) => texts[name] ?? seen[name] ?? "";
    const pair = [oneOf(NAMES), oneOf(NAMES)];
    for (const [from, to] of [pair, pair.toReversed(), [oneOf(NAMES), oneOf(NAMES)]].slice(0, below(4))) {
      const moved = oneOf(passagesIn(seen[from]));
      if (from === to || !textOf(from).includes(moved)) continue;
      texts[from] = textOf(from).replace(moved, oneOf(["", `See ${to}, which has all of this and much more.\n`]));
      texts[to] = textOf(to) + moved;
    }
    for (const name of NAMES) {
      for (const twin of NAMES.filter((other) => other !== name && !(other in texts))) {
        const repeated = passagesIn(textOf(name)).find((one) => seen[twin]?.includes(one));
        if (repeated) return planFor(project, { ...texts, [name]: textOf(name).replace(repeated, "") }, [twin], seen);
      }
    }
    return planFor(project, texts, [], seen);
  }

  async function take(...turns) {
    const [contents, wanted, lost] = [contentsOf(project), [...onDisk()], new Set()];
    let callsLeft = below(5) === 0 ? below(8) : Infinity;
    disk.before = () => {
      if (callsLeft-- === 0) throw new Error("no space left on device");
    };
    disk.after = () => {
      const now = onDisk();
      for (const one of wanted) if (!now.has(one)) lost.add(one);
    };
    const error = await write(...turns).then(
      () => undefined,
      (thrown) => thrown,
    );
    disk.before = disk.after = () => {};
    expect([...lost], `text was lost with seed ${seed}`).toEqual([]);
    if (error) {
      expect(error).toBeInstanceOf(TokenBudgetError);
      const filesOf = (all) =>
        Object.entries(all)
          .filter(([, text]) => text !== null)
          .sort();
      expect(filesOf(contentsOf(project)), `a failure changed files with seed ${seed}`).toEqual(filesOf(contents));
      counts.refused++;
    }
    for (const [action, plan] of error ? [] : turns) {
      plan.isUndone = action === "undo";
      if (action === "apply") applied.push(plan);
      counts[action]++;
    }
  }

  const turnOf = (plan) => [plan.isUndone ? "redo" : "undo", plan];
  const edited = (name) => {
    const text = unsaved[name] ?? contentsOf(project)[name] ?? "";
    return oneOf([text + passage(), text + (oneOf([...onDisk()]) ?? ""), text.replace(oneOf(passagesIn(text)), "")]);
  };
  const turnLast = () => applied.length > 0 && take(turnOf(applied.at(-1)));
  const actions = [
    (name) => (unsaved[name] = edited(name)),
    (name) => project.write({ [name]: edited(name) }) && delete unsaved[name],
    () =>
      Object.keys(unsaved).forEach(
        (name) => (below(2) && project.write({ [name]: unsaved[name] }), delete unsaved[name]),
      ),
    (name) => below(2) && project.write({ [name]: null }),
    () => take(["apply", newPlan()]),
    () => take(["apply", newPlan()]),
    turnLast,
    turnLast,
    async () => {
      // Chance alone seldom puts something else in the place of a new page between an undo and its redo.
      const page = applied.at(-1)?.files.find(({ before }) => before === null);
      const name = NAMES.find((one) => page?.path.endsWith(`/${one}`));
      await turnLast();
      if (name) project.write({ [name]: edited(name) });
      await turnLast();
    },
    () => applied.length > 0 && take(turnOf(oneOf(applied))),
    () => take(...(applied.at(-1)?.isUndone ? applied.slice(-3) : applied.slice(-3).toReversed()).map(turnOf)),
  ];
  for (let step = 0; step < 120; step++) await oneOf(actions)(oneOf(NAMES));
  return counts;
}

test.each(SEEDS)("no passage is ever off the disk, with seed %i", async (seed) => {
  const counts = await runSeries(seed);
  for (const count of Object.values(counts)) expect(count).toBeGreaterThan(0);
});

test.each([
  ["the order of the writes", () => vi.spyOn(moves, "inSafeOrder").mockImplementation((writes) => [...writes])],
  ["the check of a duplicate's twin", () => vi.spyOn(Writer.prototype, "requireTwin").mockResolvedValue()],
  ["the check of a new file that was edited", () => vi.spyOn(Writer.prototype, "requireNoLoss").mockReturnValue()],
  ["taking back a write that failed", () => vi.spyOn(Writer.prototype, "takeBack").mockResolvedValue()],
  [
    "the check that a file is as the plan saw it",
    () => {
      const { find } = Writer.prototype;
      vi.spyOn(Writer.prototype, "find").mockImplementation(async function (target) {
        const known = target.mayDiffer ? target.known : [await this.storage.read(target.path)];
        return find.call(this, { ...target, known });
      });
    },
  ],
])("the series fail without %s", async (_, takeOut) => {
  takeOut();
  const all = async () => {
    for (const seed of SEEDS) await runSeries(seed);
  };
  await expect(all()).rejects.toThrow(/text was lost|a failure changed files/);
});
