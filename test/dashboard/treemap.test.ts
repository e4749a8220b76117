import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut, trailOf, verticalNeighbour } from "../../src/dashboard/treemap/layout";
import { mapOf } from "../../src/dashboard/treemap/nodes";
import { filler } from "../support/workspace";
import { detailsOf } from "./latest";

const outline = ({ label, children = [] }) => [label, ...children.flatMap(outline).map((line) => `  ${line}`)];
const fileOf = (tokens, at) => ({
  ...{ id: `rule:${at}.md`, kind: "rule", path: `${at}.md`, tier: "always", scope: "project", reason: "a rule" },
  ...{ tokens, sections: [], tools: [], cuts: [] },
});
const skill = (name) => `---\nname: ${name}\ndescription: Use it for ${name}.\n---\nBody`;
const seeded = { seed: 5, numRuns: 60 };
const maps = fc.tuple(
  fc.array(fc.oneof(fc.integer({ min: 1, max: 200 }), fc.integer({ min: 1, max: 50_000 })), {
    maxLength: 300,
    size: "max",
  }),
  fc.integer({ min: 200, max: 1300 }),
  fc.integer({ min: 280, max: 520 }),
);

/** How many zooms it takes to see each entry as a tile of its own. */
function zoomsTo(node, width, height, depth = 0) {
  return layOut(node, width, height).flatMap((tile) =>
    tile.shape === "fold" ? zoomsTo(tile.node, width, height, depth + 1) : depth,
  );
}

test("a file is parted at its headings, and listings are gathered by kind", async () => {
  const { entries } = await detailsOf({
    "CLAUDE.md": `# Build\n\n${filler(2000)}\n## Test\n\n${filler(4000)}`,
    ".claude/skills/one/SKILL.md": skill("one"),
    ".claude/skills/two/SKILL.md": skill("two"),
  });
  const lines = outline(mapOf(entries));
  expect(lines.slice(0, 6)).toEqual([
    "All",
    "  CLAUDE.md",
    "    Test",
    "    Build",
    "    Added by the agent",
    "  2 skill descriptions",
  ]);
  expect(lines.slice(6).sort()).toEqual(["    one", "    two"]);
});

test("an MCP server is parted into its tools, and keeps its own total", () => {
  const tools = [
    { name: "search", tokens: 300 },
    { name: "fetch", tokens: 100 },
  ];
  const server = { ...fileOf(450, 0), kind: "mcp", name: "docs", tools };
  expect(outline(mapOf([server]))).toEqual([
    "All",
    "  docs (MCP)",
    "    search",
    "    fetch",
    "    Instructions and other text",
  ]);
  expect([450, 390].map((tokens) => mapOf([{ ...server, tokens }]).tokens)).toEqual([450, 390]);
  expect(outline(mapOf([server], "fetch"))).toEqual(["All", "  docs (MCP)", "    fetch"]);
});

test("text that is cut is a tile that opens where the cap falls", async () => {
  const { entries } = await detailsOf({ "AGENTS.md": filler(32_900) });
  const cut = layOut(mapOf(entries), 900, 300).find(({ node }) => node.paint === "cut");
  expect(cut.node).toMatchObject({ label: "Truncated, never sent", tokens: 0, opens: { line: 410 } });
});

test("an entry without a file's text is a tile, and the environment opens nothing", () => {
  const server = { ...fileOf(900, 0), kind: "mcp", name: "github", path: ".mcp.json" };
  const [first, second] = mapOf([server, { ...fileOf(50, 1), kind: "environment" }]).children;
  expect(first).toMatchObject({ label: "github (MCP)", opens: { entry: server.id } });
  expect(second.opens).toBeUndefined();
});

test("a section keeps its key when lines are added above it, and equal headings differ", async () => {
  const keysOf = async (opening) => {
    const { entries } = await detailsOf({ "AGENTS.md": `${opening}\n# Notes\n\nOne.\n\n# Notes\n\nTwo.\n` });
    return mapOf(entries)
      .children[0].children.map(({ key }) => key)
      .sort();
  };
  const keys = await keysOf("Hello.\n");
  expect(await keysOf("Hello.\n\nAnd more.\n")).toEqual(keys);
  expect(new Set(keys).size).toBe(keys.length);
});

test("the filter keeps matching files whole, and matching sections of the others", async () => {
  const { entries } = await detailsOf({
    "CLAUDE.md": `# Build\n\nMake.\n\n# Testing\n\n${filler(900)}`,
    ".claude/rules/test.md": "Be thorough.",
    ".claude/rules/style.md": "Be brief.",
  });
  expect(outline(mapOf(entries, "TEST"))).toEqual(["All", "  CLAUDE.md", "    Testing", "  .claude/rules/test.md"]);
  expect(layOut(mapOf(entries, "absent"), 900, 300)).toEqual([]);
});

test("marks that reorder text are made visible", () => {
  expect(mapOf([{ ...fileOf(9, 0), path: "a\u202egnp.md" }]).children[0].label).toBe("a\\u202egnp.md");
});

test("tiles stay in the box, never overlap, and account for every token", () => {
  fc.assert(
    fc.property(maps, ([weights, width, height]) => {
      const root = mapOf(weights.map(fileOf));
      const tiles = layOut(root, width, height);
      const overlap = (a, b) =>
        a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      expect(tiles.filter((tile) => tile.x + tile.width > width + 5 || tile.y + tile.height > height + 5)).toEqual([]);
      expect(tiles.filter((a) => tiles.some((b) => overlap(a, b)))).toEqual([]);
      expect(tiles.reduce((total, { node }) => total + node.tokens, 0)).toBe(root.tokens);
    }),
    seeded,
  );
});

test("zooming reaches every file, at any size", () => {
  fc.assert(
    fc.property(maps, ([weights, width, height]) => {
      expect(zoomsTo(mapOf(weights.map(fileOf)), width, height)).toHaveLength(weights.length);
    }),
    seeded,
  );
});

test("a thousand files make a few tiles, and each is at most two zooms away", () => {
  const root = mapOf(Array.from({ length: 1000 }, (_, at) => fileOf(100 + (at % 37), at)));
  expect(layOut(root, 1000, 300).length).toBeLessThan(20);
  expect(Math.max(...zoomsTo(root, 1000, 300))).toBeLessThanOrEqual(2);
});

test("a zoom into what no longer exists falls back to the whole map", () => {
  const root = mapOf([fileOf(10, 0)]);
  expect(trailOf(root, ["gone"], 900, 300)).toEqual([root]);
});

test("up and down lead to the tile that is there, and nowhere at the edge", () => {
  const tiles = layOut(mapOf([100, 100, 100, 100].map(fileOf)), 510, 300);
  const below = verticalNeighbour(tiles, tiles[0], 1);
  expect(below).toMatchObject({ x: tiles[0].x, y: tiles[0].height + 5 });
  expect(verticalNeighbour(tiles, below, -1)).toBe(tiles[0]);
  expect(verticalNeighbour(tiles, tiles[0], -1)).toBeUndefined();
});
