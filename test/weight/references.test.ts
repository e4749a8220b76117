import { describe, expect, test } from "vitest";
import { Analysis } from "../../src/analysis";
import { decodeAsUtf8 } from "../../src/base/text/decode";
import { documentOf } from "../../src/base/text/document";
import { linksOf } from "../../src/features/markdown/links";
import { isMeant, mentionsOf } from "../../src/features/references/mentions";
import { filesNamedIn } from "../../src/features/references/named";
import { thisMachine } from "../../src/node/machine";
import { Project } from "../cli/support";
import { editedText } from "../fixes/editing";
import { analysisOf, auditOf, filler } from "../support/workspace";

const stale = ({ findings }) =>
  findings.flatMap(({ code, path, line, message }) =>
    code === "stale-reference" ? `${path}:${line} ${message.split(". ")[0]}` : [],
  );
const staleIn = async (files) => stale(await auditOf(files, { agent: "claude", user: true }));
const scoped = (paths) => ({ ".claude/rules/a.md": `---\ndescription: A\npaths: "${paths}"\n---\nRule.\n` });

test.each([
  [
    { "CLAUDE.md": "\ufeff# A\r\n\r\nSee [it](docs/gone%20away.md#top).\r\n" },
    "CLAUDE.md:3 This links to docs/gone away.md, which does not exist",
  ],
  [{ "CLAUDE.md": "[it]\n\n[it]: gone.md\n" }, "CLAUDE.md:3 This links to gone.md, which does not exist"],
  [
    { "CLAUDE.md": "```sh\nnpm run lint:all\n```", "package.json": { scripts: { lint: "x" } } },
    "CLAUDE.md:2 No package.json has a script named lint:all",
  ],
  ...["pnpm", "yarn", "bun"].map((runner) => [
    { "CLAUDE.md": `Run \`${runner} run build\`.`, "package.json": { scripts: { compile: "vite build" } } },
    "CLAUDE.md:1 No package.json has a script named build",
  ]),
  [{ "CLAUDE.md": "[a](app/(shop)/a.md)" }, "CLAUDE.md:1 This links to app/(shop)/a.md, which does not exist"],
  [{ "CLAUDE.md": "[a](<my notes.md>)" }, "CLAUDE.md:1 This links to my notes.md, which does not exist"],
  [
    { ...scoped("legacy/**"), "src/a.ts": "" },
    ".claude/rules/a.md:3 No file in the project matches this rule's globs, so it never applies",
  ],
  [
    { ...scoped("src/**/*.{py,go}"), "src/a.ts": "" },
    ".claude/rules/a.md:3 No file in the project matches this rule's globs, so it never applies",
  ],
])("%j is stale", async (files, finding) => {
  expect(await staleIn(files)).toEqual([finding]);
});

test.each([
  [
    "a link that leads somewhere",
    { "CLAUDE.md": "[a](src/a.ts:12) [b](src/) [c](src/a.ts#L3) [d](guide)", "src/a.ts": "" },
  ],
  ["what only looks like a link", { "CLAUDE.md": "[Note]: read/write is slow.\n\n[a](docs/my notes.md)" }],
  ["an address with no scheme", { "CLAUDE.md": "[a](team@acme.de) [b](www.acme.co.uk/docs)" }],
  ["a link from the root", { ".claude/rules/a.md": "[a](src/a.ts)", "src/a.ts": "" }],
  [
    "an address",
    { "CLAUDE.md": "[a](https://a.b/c.md) [b](#top) [c](../../issues/1) [d](/docs/a.md) [e](github.com/a/b)" },
  ],
  [
    "an example",
    { "CLAUDE.md": "[text](url) [a](path/to/a.md) [b](docs/{name}.md) `[c](c.md)`\n\n```\n[d](d.md)\n```" },
  ],
  [
    "what a build makes",
    { "CLAUDE.md": "[a](dist/api.md) [b](notes.local.md)", ...scoped("dist/**"), ".gitignore": "dist/" },
  ],
  [
    "text that is not sent",
    { "CLAUDE.md": "Hi.\n\n<!-- [a](a.md) -->\n", ".claude/skills/a/SKILL.md": "---\ndescription: A\n---\n[b](b.md)" },
  ],
  ["a personal file", { "~/.claude/CLAUDE.md": "[a](a.md) `npm run x`", "package.json": {} }],
  ["a path that git never had", { "CLAUDE.md": "Put it in `src/new.ts`." }],
  [
    "a package's script",
    { "CLAUDE.md": "`cd web && npm run dev`", "package.json": {}, "web/package.json": { scripts: { dev: "x" } } },
  ],
  [
    "a program or a file that yarn or bun runs",
    {
      "CLAUDE.md": ["vite", "playwright", "tsc", "eslint", "main.ts", "seed"]
        .map((name) => `bun run ${name}\n`)
        .join(""),
      "package.json": { scripts: { a: "x && eslint ." }, devDependencies: { vite: "1", "@playwright/test": "1" } },
      "seed.ts": "",
    },
  ],
  ["a script with no package.json", { "CLAUDE.md": "`npm run dev`" }],
  [
    "a script's pattern",
    { "CLAUDE.md": "`npm run test:*` `npm run test:<name>`\n`npm run x --if-present`", "package.json": {} },
  ],
  ["a script that is said to be gone", { "CLAUDE.md": "There is no `npm run build`.", "package.json": {} }],
  ["a rule with one live glob", { ...scoped("gone/**, src/*.ts"), "src/a.ts": "" }],
  ["a route in brackets", { ...scoped("app/[id]/**"), "app/[id]/page.tsx": "" }],
])("%s is not", async (_, files) => {
  expect(await staleIn(files)).toEqual([]);
});

describe("with git", () => {
  const TEXT =
    "`src/old.ts`\n`src/gone.ts`\n[a](./docs/a.md#top)\n`lib/`\n`src/never.ts`\n`index.ts`\n`src/gone.ts` was removed.\nDo not recreate `src/gone.ts`.\n";
  const start = () =>
    new Project().commit({
      "CLAUDE.md": TEXT,
      ...Object.fromEntries(
        ["src/old.ts", "src/gone.ts", "docs/a.md", "lib/x.ts", "index.ts", "web/index.ts"].map((path, at) => [
          path,
          filler(400, at),
        ]),
      ),
    });

  test("deletions and renames are told apart, a rename is followed to its end, and the fix writes it", async () => {
    const project = start();
    project.git("mv", "src/old.ts", "src/middle.ts");
    project.commit({ "src/gone.ts": null, "index.ts": null });
    for (const move of [
      ["src/middle.ts", "src/new.ts"],
      ["docs/a.md", "docs/a b.md"],
      ["lib", "core"],
    ])
      project.git("mv", ...move);
    project.commit();
    expect(stale((await project.json()).reports[0]).sort()).toEqual([
      "CLAUDE.md:1 src/old.ts was renamed to src/new.ts",
      "CLAUDE.md:2 src/gone.ts was deleted, as git shows",
      "CLAUDE.md:3 ./docs/a.md was renamed to ./docs/a%20b.md",
      "CLAUDE.md:4 lib/ was renamed to core/",
    ]);

    const analysis = new Analysis(thisMachine(project.env), { cwd: project.root });
    const [fix] = analysis.fixes(project.path("CLAUDE.md"), { lines: [3] });
    const { edit } = analysis.resolveFix(project.path("CLAUDE.md"), fix);
    expect(fix.title).toBe("Change ./docs/a.md to ./docs/a%20b.md");
    expect(editedText(TEXT, edit.changed[0].edits)).toBe(TEXT.replace("a.md#top", "a%20b.md#top"));
  });

  test("a deleted path is seen however it is written, unless the text knows", async () => {
    const gone = ["app/[id]/page.tsx", "app/(shop)/layout.tsx", "app/[[...all]].tsx", "src/gone.ts", ".npmrc"];
    const stales = [
      ...gone.map((path) => `See \`${path}\`.`),
      "- src/gone.ts",
      "- .npmrc: the registry",
      "- **src/gone.ts** has it",
      "It is in src/gone.ts.",
      "Run `node src/gone.ts --all`",
    ];
    const fine = [
      "The repo sets no `.npmrc`.",
      "It has neither `.npmrc` nor `src/gone.ts`.",
      "We keep no root\n`.npmrc` here.",
      "Never add an `.npmrc`.",
      "See https://example.org/src/gone.ts, ~/.npmrc and `$HOME/.npmrc`",
      "[src/gone.ts](https://a.b/c)",
      "```\ncat src/gone.ts\n```",
    ];
    const project = new Project().commit(Object.fromEntries(gone.map((path) => [path, path])));
    project.commit({
      ...Object.fromEntries(gone.map((path) => [path, null])),
      "CLAUDE.md": [...stales, ...fine].join("\n\n"),
    });
    const lines = (await project.json()).reports[0].findings.map(({ line }) => line);
    expect(lines).toEqual(stales.map((_, at) => 2 * at + 1));
  });

  test("what is not committed yet counts too", async () => {
    const project = start().write({ "src/gone.ts": null });
    project.git("mv", "src/old.ts", "src/new.ts");
    expect(stale((await project.json()).reports[0])).toEqual([
      "CLAUDE.md:1 src/old.ts was renamed to src/new.ts",
      "CLAUDE.md:2 src/gone.ts was deleted, as git shows",
    ]);
  });
});

test("the files that always-loaded text names", () => {
  const named = ["docs/a b.md", "app/[id]/page.tsx", "NOTES.md", "scripts/x.sh", "docs/more.md", "docs/near.md"];
  const analysis = analysisOf({
    ...Object.fromEntries([...named, "docs/unsent.md", "docs/scoped.md"].map((path) => [path, "x"])),
    "CLAUDE.md": `[a](docs/a%20b.md#top), \`app/[id]/page.tsx\` and NOTES.md.\n\n    sh ./scripts/x.sh\n\n@docs/more.md, gone.md, docs/\n\n<!-- docs/unsent.md -->\n`,
    "docs/more.md": "See near.md and NOTES.md.",
    ".claude/rules/a.md": "---\npaths: app/**\n---\ndocs/scoped.md",
  });
  const files = filesNamedIn(analysis.memo, analysis.measure().measurements[0]);
  expect(files.map(({ path }) => path)).toEqual(named);
  expect(files.at(-1)).toEqual({ path: "docs/near.md", namedIn: "docs/more.md", line: 1 });
});

test("a link is taken for one without the parser only where the parser agrees", () => {
  const STARTS = ["", "", "", "", "- ", "  ", "    ", "> ", "1. ", "# ", "| ", "`", "`a` ", "\\", "[b]", "<!-- ", "a "];
  const LINES = [
    "[a](a.md)",
    "[`a`](a.md#b)",
    "[a](a.md)",
    "",
    "",
    "```",
    "```",
    "```sh",
    "~~~",
    "-->",
    "text",
    "<pre>",
  ];
  let state = 1;
  const any = (list) => list[(state = (state * 48271) % 2147483647) % list.length];
  for (let round = 0; round < 5000; round++) {
    const text = `\n${Array.from({ length: 5 }, () => any(STARTS) + any(LINES)).join("\n")}\n`;
    const document = documentOf(decodeAsUtf8(new TextEncoder().encode(text)), "/a.md", "/a.md");
    const links = mentionsOf(document).filter((one) => one.kind === "link" && isMeant(document, one));
    expect([text, links.map(({ start }) => start)]).toEqual([text, linksOf(document).map(({ start }) => start)]);
  }
});
