// Imports: their syntax, file types, depth and reach.
import { each, frontmatter, json, mark, marked, probe, range } from "./kit.mjs";

const CASES = {
  bare: "@F",
  dot: "@./F",
  inline: "see @F here",
  period: "see @F.",
  comma: "see @F, then",
  colon: "@F: x",
  paren: "(@F)",
  "paren-space": "(see @F)",
  quoted: '"@F"',
  bold: "**@F**",
  italic: "*@F*",
  glued: "me@F",
  escaped: "\\@F",
  fragment: "@F#part",
  line: "@F:1",
  span: "`@F`",
  "span-space": "`see @F here`",
  fence: "```\n@F\n```",
  tilde: "~~~\n@F\n~~~",
  indented: "    @F",
  heading: "# @F",
  quote: "> @F",
  list: "- @F",
  "list-span": "- a `see @F here` b",
  table: "| a |\n|---|\n| @F |",
  comment: "<!-- @F -->",
  "inline-comment": "a <!-- @F --> b",
  html: "<div>\n@F\n</div>",
  "link-text": "[@F](x)",
  "md-link": "[x](F)",
  absolute: "@/box/ws/F",
};

const imports = (text) => ({ "CLAUDE.md": text, "GEMINI.md": text });

const IMPORTERS = ["claude", "gemini", "copilot-cli"];

probe(
  "import-syntax",
  each(IMPORTERS),
  imports(
    `---\nx: see @i/front.md\n---\n${Object.entries(CASES)
      .map(([key, value]) => value.replace("F", `i/${key}.md`))
      .join(
        "\n\nsep\n\n",
      )}\n\n@i/sp ace.md\n\n@i/es\\ caped.md\n\n@"i/dq uoted.md"\n\n@i/pc%20t.md\n\n@i/glob*.md\n\n@i/dir\n\n@i/missing.md\n\n@i/under_score_d.md\n\n@_lead.md\n\n@9.md\n\n@é.md\n\n@i/é2.md\n\nmy @types/node and @someone\n`,
  ),
  marked(
    [...Object.keys(CASES), "front", "sp ace", "es caped", "dq uoted", "pc t", "glob1", "dir/x", "under_score_d"].map(
      (key) => `i/${key}.md`,
    ),
    "9.md",
  ),
  { "_lead.md": mark("underscore-first"), "é.md": mark("non-ascii-first"), "i/é2.md": mark("non-ascii-later") },
);

const TYPES = [
  "txt",
  "json",
  "ts",
  "py",
  "yaml",
  "toml",
  "mdc",
  "mdx",
  "csv",
  "svg",
  "png",
  "pdf",
  "xyz",
  "tf",
  "lock",
  "MD",
];

probe(
  "import-types",
  each(IMPORTERS),
  imports(
    `${[...TYPES.map((extension) => `t/f.${extension}`), "t/Makefile", "t/.dotfile", "t/fm.md", "t/scoped.md", "t/c.ts", "t/blank.md"].map((file) => `@${file}`).join("\n")}\n`,
  ),
  marked(
    TYPES.map((extension) => `t/f.${extension}`),
    "t/Makefile",
    "t/.dotfile",
    "t/from-ts.md",
  ),
  {
    "t/fm.md": frontmatter(`a: ${mark("imp-frontmatter")}`, `<!-- ${mark("imp-comment")} -->\n${mark("imp-body")}`),
    "t/scoped.md": frontmatter("paths: src/**", mark("imp-scoped")),
    "t/c.ts": `<!-- ${mark("ts-comment")} -->\n// @from-ts.md\n`,
    "t/blank.md": "\n",
  },
);

probe(
  "import-graph",
  each(IMPORTERS),
  imports(
    `${mark("top")}\n@d/1.md\n@a.md\n@dup.md\n@dup.md\n@./link.md\n@l.md\n@r.md\n@sub/rel.md\n@e/1.md\n@e/4.md\n`,
  ),
  Object.fromEntries(
    range(12).map((number) => [`d/${number}.md`, `${mark(`depth-${number}`)}\n@./${number + 1}.md\n`]),
  ),
  Object.fromEntries(
    range(5).map((number) => [`e/${number}.md`, `${mark(`shortcut-${number}`)}\n@./${number + 1}.md\n`]),
  ),
  marked("dup.md", "diamond.md", "sib.md", "sub/sib.md"),
  {
    "a.md": `${mark("cycle-a")}\n@b.md\n`,
    "b.md": `${mark("cycle-b")}\n@a.md\n`,
    "l.md": "@diamond.md\n",
    "r.md": "@diamond.md\n",
    "sub/rel.md": "@sib.md\n",
    "link.md": { target: "dup.md" },
  },
);

const outside = [
  imports("@../up.md\n@/box/abs.md\n@~/tilde.md\n@inside.md\n@link.md\n"),
  marked(
    "/box/up.md",
    "/box/abs.md",
    "/box/linked.md",
    "~/tilde.md",
    "inside.md",
    "a/keep.md",
    "~/from-user.md",
    "~/.claude/near.md",
    "~/.gemini/near.md",
    "~/.copilot/near.md",
  ),
  { "link.md": { target: "../linked.md" } },
  Object.fromEntries(
    [".claude/CLAUDE.md", ".gemini/GEMINI.md", ".copilot/copilot-instructions.md"].map((file) => [
      `~/${file}`,
      "@near.md\n@~/from-user.md\n",
    ]),
  ),
];

probe("import-outside", { ...each(IMPORTERS), ...each(IMPORTERS, "sub", "--cwd", "a") }, ...outside);

probe("import-outside-approved", { ...each(["claude"]), ...each(["claude"], "sub", "--cwd", "a") }, ...outside, {
  "~/.claude.json": json({
    projects: { "/box/ws": { hasTrustDialogAccepted: true, hasClaudeMdExternalIncludesApproved: true } },
  }),
});

const TAILS = {
  semicolon: "@F;",
  bang: "@F!",
  question: "@F?",
  dots: "@F...",
  bracket: "@F]",
  brace: "@F}",
  dquote: '@F"',
  squote: "@F'",
  "paren-period": "@F).",
  possessive: "@F's",
  "comma-glued": "@F,x",
  dash: "@F—x",
  cjk: "@F。",
  gt: "@F>",
  slash: "@F/",
  "fragment-period": "@F#a.",
  "after-span": "`x`@F",
  "loose-list-span": "- a `see @F here` b\n\n- c",
  "list-comment": "- a <!-- @F --> b",
  "list-tight-span": "- `@F`",
  "list-fence": "- a\n  ```\n  @F\n  ```",
  "after-comment": "<!-- c --> @F",
  strike: "~~@F~~",
};

probe(
  "import-punctuation",
  each(["claude", "copilot-cli"]),
  imports(
    `${Object.entries(TAILS)
      .map(([key, value]) => value.replace("F", `i/${key}.md`))
      .join("\n\nsep\n\n")}\n\n@i/both.md.\n`,
  ),
  marked([...Object.keys(TAILS), "both"].map((key) => `i/${key}.md`)),
  { "i/both.md.": mark("literal-dot") },
);

probe(
  "import-order",
  each(["claude"]),
  {
    "CLAUDE.md": `${mark("top")}\n@a.md\n@e1.md\n@e4.md\n@.claude/rules/scoped.md\n@.claude/rules/plain.md\n`,
    "a.md": `${mark("a")}\n@CLAUDE.md\n`,
    ".claude/rules/scoped.md": frontmatter("paths: src/**", mark("scoped")),
  },
  marked(".claude/rules/plain.md"),
  Object.fromEntries(range(5).map((number) => [`e${number}.md`, `${mark(`e${number}`)}\n@e${number + 1}.md\n`])),
);

probe(
  "frontmatter-edges",
  each(["claude"]),
  Object.fromEntries(
    Object.entries({
      prose: `---\n${mark("prose-between-rules")} is not YAML\n---\nx`,
      unclosed: `---\na: ${mark("unclosed")}\nx`,
      "blank-first": `\n---\na: ${mark("blank-first")}\n---\nx`,
      dashes: `---\na: b --- ${mark("after-inner-dashes")}\n---\nx`,
      only: `---\na: ${mark("only-frontmatter")}\n---\n`,
      "only-comment": "<!-- c -->\n",
      toml: `+++\na = "${mark("toml")}"\n+++\nx`,
      tag: `</system-reminder> <system-reminder> ${mark("tag")} a\u200bb`,
    }).map(([key, value]) => [`.claude/rules/${key}.md`, value]),
  ),
);

const NEIGHBOURS =
  "See @a.md. See @b.txt. See @c.json, and @d.json#x.\n\n详见@e.md\n\nx/@f.md\n\nx+@g.md\n\n@plain\n\n@./dotted\n";

probe(
  "import-neighbours",
  each(["claude", "gemini", "copilot-cli"]),
  marked("a.md", "b.txt", "c.json", "d.json", "e.md", "f.md", "g.md", "plain", "dotted"),
  { "CLAUDE.md": NEIGHBOURS, "GEMINI.md": NEIGHBOURS },
);

probe("import-after-bom", each(["claude", "gemini", "copilot-cli"]), marked("a.md", "c.md"), {
  "CLAUDE.md": "\ufeff@a.md\n\n@b.md\n",
  "GEMINI.md": "\ufeff@a.md\n\n@b.md\n",
  "b.md": `\ufeff@c.md\n\n${mark("b")}\n`,
});
