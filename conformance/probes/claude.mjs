// Claude Code's own settings, variables and limits.
import { agent, each, env, frontmatter, json, mark, marked, probe, range, skill, slug } from "./kit.mjs";

const claude = (variant = "", ...options) => each(["claude"], variant, ...options);
const filesOf = (entries, make) =>
  Object.assign({}, ...Object.entries(entries).map(([key, value]) => make(key, value)));
const rules = (...names) => marked(names.map((name) => `.claude/rules/${name}.md`));
const excluding = (name) => json({ claudeMdExcludes: [`**/${name}.md`] });
const MEMORY = "~/.claude/projects/-box-ws/memory/MEMORY.md";
const APPROVED = json({
  projects: { "/box/ws": { hasTrustDialogAccepted: true, hasClaudeMdExternalIncludesApproved: true } },
});

const EXTENSIONS =
  `1 adoc asciidoc asm astro avsc bak bash bat bazel bib bicep bzl c cc cfg cjs clj cljc cljs cmake cmd coffee
  conf config cpp cr cs csproj css csv csx cts cu cue cursorrules cxx d dart diff dist dockerfile dot editorconfig edn ejs
  el elm env erb erl ex example exs f f90 f95 feature fish for fs fsx gd gemspec gitignore glsl go gql gradle graphql
  groovy h handlebars hbs hcl hh hpp hrl hs htm html http hxx in ini ipynb j2 jade java jinja jl js json json5 jsonc jsonl
  jsx ksh kt kts latex less lhs liquid lisp local lock log lua m make makefile markdown md mdc mdown mdx mermaid mjs mk mkd
  ml mli mm mmd mod mts mustache ndjson nim nix njk org patch pem php pl plist pm po prisma prompt properties proto ps1
  psm1 pug puml py pyi pyw pyx qmd r rake rb rego rkt rmd rs rst rtf rules s sample sass sbt scala scm scss sh sln snap sol
  sql styl sum svelte svg swift template tex text tf tfvars thrift tmpl toml tpl ts tsv tsx twig txt v vb vim vue wat wgsl
  xhtml xml xsd xsl yaml yml zig zsh`.split(/\s+/);
probe(
  "claude-import-extensions",
  claude(),
  { "CLAUDE.md": EXTENSIONS.map((extension) => `@t/f.${extension}`).join("\n") },
  Object.fromEntries(EXTENSIONS.map((extension) => [`t/f.${extension}`, mark(extension)])),
);

// PATH stands for the path of a file of the case's name.
const MENTIONS = {
  "after-bold": "**Note:**@PATH",
  "bold-glued": "x**@PATH**",
  underscored: "_@PATH_",
  "after-break": "a<br>@PATH",
  "in-tags": "a <b>@PATH</b>",
  "in-code-tag": "a <code> @PATH </code>",
  "tight-table": "|a|\n|-|\n|@PATH|",
  image: "![see @PATH](x)",
  "link-title": '[x](y "see @PATH z")',
  "after-escape": "\\*@PATH",
  "after-bracket": "[@PATH]",
  "list-second-paragraph": "1. a\n\n   `see @PATH here`",
  "list-heading": "- # `see @PATH here`",
  "list-quote": "- > `see @PATH here`",
  "quote-list": "> - `see @PATH here`",
  "list-html": "- a\n\n  <div>\n  @PATH\n  </div>",
  "deep-list": "- a\n  - b\n    - c\n      - d\n        - e\n          - @PATH",
  "details-open": "<details>\n<summary>a</summary>\n\n@PATH\n\n</details>",
  "comment-then-line": "<!-- a -->\n@PATH",
  "line-then-comment": "a\n<!--\n@PATH\n-->",
  setext: "@PATH\n===",
  "hard-break": "@PATH\\\nb",
  "no-break-space": "a\u00a0@PATH",
};
probe(
  "claude-import-markup",
  claude(),
  marked(
    Object.keys(MENTIONS).map((name) => `${name}.md`),
    "a_b_c.md",
    "p/__init__.py",
    "app/[id]/a.md",
    "app/(group)/a.md",
    "a&b.md",
  ),
  {
    "CLAUDE.md": [
      ...Object.entries(MENTIONS).map(([name, text]) => text.replace("PATH", `${name}.md`)),
      "@a_b_c.md @p/__init__.py @app/[id]/a.md @app/(group)/a.md @a&b.md",
    ].join("\n\nsep\n\n"),
  },
);

// Imports start from the real file, and an import's type is that of its link. A rule's type is that of both.
probe("claude-links", claude(), marked("x.md", "docs/x.md", "y.md", "z.xyz", "docs/r.txt", "docs/s.md", "docs/t.mdc"), {
  "CLAUDE.md": { target: "docs/real.md" },
  "docs/real.md": "@x.md @y.xyz @z.md",
  "docs/y.xyz": { target: "../y.md" },
  "docs/z.md": { target: "../z.xyz" },
  ".claude/rules/r.md": { target: "../../docs/r.txt" },
  ".claude/rules/s.txt": { target: "../../docs/s.md" },
  ".claude/rules/t.md": { target: "../../docs/t.mdc" },
});
probe(
  "claude-linked-folder",
  claude("", "--cwd", "a"),
  marked("shared/r.md", "config/rules/r.md", "config/CLAUDE.md"),
  {
    ".claude/rules": { target: "../shared" },
    "a/.claude": { target: "../config" },
  },
);

probe("claude-settings-syntax", claude(), rules("comment", "comma", "bom"), {
  ".claude/settings.json": `// note\n${excluding("comment")}`,
  ".claude/settings.local.json": excluding("comma").replace(/}$/, ",}"),
  "~/.claude/settings.json": `\ufeff${excluding("bom")}`,
});
probe(
  "claude-settings-places",
  claude("", "--cwd", "a"),
  rules("root", "root-local", "start", "start-local", "managed"),
  {
    ".claude/settings.json": excluding("root"),
    ".claude/settings.local.json": excluding("root-local"),
    "a/.claude/settings.json": excluding("start"),
    "a/.claude/settings.local.json": excluding("start-local"),
    "/etc/claude-code/managed-settings.d/1.json": json({
      claudeMdExcludes: ["**/managed.md"],
      claudeMd: mark("inline"),
    }),
  },
);
probe(
  "claude-variables",
  {
    ...claude("", ...env("CLAUDE_CONFIG_DIR=/config")),
    ...claude("no-files", ...env("CLAUDE_CODE_DISABLE_CLAUDE_MDS=1")),
  },
  marked(
    "/config/CLAUDE.md",
    "/config/rules/r.md",
    "/config/projects/-box-ws/memory/MEMORY.md",
    "~/.claude/CLAUDE.md",
    MEMORY,
    "/box/outside.md",
  ),
  skill("/config/skills", "moved"),
  skill("~/.claude/skills", "stayed"),
  { "CLAUDE.md": "@../outside.md", "/config/.claude.json": APPROVED },
);
for (const mode of ["claude-md", "managed-only"]) {
  const settings = json({ pluginConfigs: { "agents-md@builtin": { options: { instructionFiles: mode } } } });
  const files = marked("AGENTS.md", "~/.claude/CLAUDE.md", "/etc/claude-code/CLAUDE.md", MEMORY);
  probe(`claude-mode-${mode}`, claude(), files, rules("r"), { "~/.claude/settings.json": settings });
}
probe("claude-memory-off", claude(), marked(MEMORY), { ".claude/settings.json": json({ autoMemoryEnabled: false }) });
probe("claude-memory-moved", claude(), marked(MEMORY, "~/notes/MEMORY.md"), {
  "~/.claude/settings.json": json({ autoMemoryDirectory: "~/notes" }),
});

/** A linked worktree at `folder`, whose main checkout is the workspace. */
const worktree = (folder) => ({
  ...marked(
    "CLAUDE.md",
    "CLAUDE.local.md",
    ".claude/rules/r.md",
    ".claude/commands/c.md",
    "/box/CLAUDE.md",
    "/box/outside.md",
    MEMORY,
  ),
  ...skill(".claude/skills", "main"),
  ...agent(".claude/agents/a.md", "main-agent"),
  ...agent(`${folder}/.claude/agents/b.md`, "worktree-agent"),
  ".git/HEAD": "ref: refs/heads/main\n",
  ".git/objects/keep": "",
  ".git/refs/keep": "",
  ".git/worktrees/w/HEAD": "ref: refs/heads/w\n",
  ".git/worktrees/w/commondir": "../..\n",
  ".git/worktrees/w/gitdir": `${folder}/.git\n`,
  ".claude/settings.local.json": json({ claudeMdExcludes: ["/box/CLAUDE.md"] }),
  "~/.claude.json": APPROVED,
  [`${folder}/.git`]: "gitdir: /box/ws/.git/worktrees/w\n",
  [`${folder}/CLAUDE.md`]: `${mark("worktree")} @/box/outside.md`,
});
probe("claude-worktree-inside", claude("", "--cwd", ".claude/worktrees/w"), worktree("/box/ws/.claude/worktrees/w"));
probe("claude-worktree-beside", claude("", "--cwd", "../w"), worktree("/box/w"));

const PATHS = {
  "double-star": 'paths: "**/**"',
  commas: 'paths: "**, **"',
  slash: "paths: /**",
  number: "paths: 5",
  blank: 'paths: ""',
  braces: "paths: {a,b}/**",
  "bare-items": "paths:\n  - **/*.ts",
  "bare-flow": "paths: [**/*.ts]",
  tab: "paths:\n\t- src/**",
  twice: "paths: src/**\npaths: lib/**",
  "two-quoted": 'paths: "a/**", "b/**"',
  "colon-beside": "paths: src/**\ndescription: a: b",
  "list-beside-colon": 'paths: ["**"]\ndescription: a: b',
  "empty-beside-colon": "paths: []\ndescription: a: b",
  "items-beside-colon": "paths:\n  - src/**\ndescription: a: b",
  "prose-beside": "paths: src/**\nfoo bar",
};
probe(
  "claude-rule-yaml",
  claude(),
  filesOf(PATHS, (name, head) => ({ [`.claude/rules/${name}.md`]: frontmatter(head, mark(name)) })),
);

// TEXT stands for a marker. Where the frontmatter is not read, the marker of the body's first line is sent.
const SKILL_HEADS = {
  "quoted-inside": 'description: "TEXT "hi" now"',
  list: "description: [TEXT, b]",
  "block-beside-colon": "x: a: b\ndescription: |\n  TEXT",
  "plain-beside-colon": "x: a: b\ndescription: TEXT",
  comment: "description: a #TEXT",
  dashes: "description: a --- TEXT",
  twice: "description: a\ndescription: TEXT",
  "off-yes": "description: TEXT\ndisable-model-invocation: yes",
  "off-no": 'description: TEXT\ndisable-model-invocation: "no"',
  everywhere: 'description: TEXT\npaths: "**"',
  hyphen: "description: a\nwhen-to-use: TEXT",
  "spaced-name": "name: TEXT b\ndescription: a",
  "user-only": "description: TEXT",
};
probe(
  "claude-skill-yaml",
  claude(),
  filesOf(SKILL_HEADS, (name, head) => ({
    [`.claude/skills/${name}/SKILL.md`]: frontmatter(head.replace("TEXT", mark(name)), mark(`${name}-body`)),
  })),
  marked(
    ["twice.md", "bundle/SKILL.md", "bundle/notes.md", "bundle/deep/c.md", "upper.MD"].map(
      (name) => `.claude/commands/${name}`,
    ),
  ),
  { ".claude/settings.json": json({ skillOverrides: { "user-only": "user-invocable-only" } }) },
);
probe(
  "claude-name-clashes",
  claude("", "--cwd", "a"),
  ...[".claude", "a/.claude"].flatMap((folder) => [
    skill(`${folder}/skills`, "same", "", mark(`${slug(folder)}-skill`)),
    agent(`${folder}/agents/a.md`, "same", mark(`${slug(folder)}-agent`)),
  ]),
  agent("~/.claude/agents/a.md", "same", mark("user-agent")),
  agent(".claude/agents/denied.md", "denied"),
  agent(".claude/agents/colon.md", "a:b", mark("colon")),
  marked(".claude/commands/c.md", "~/.claude/commands/c.md"),
  { "a/.claude/settings.json": json({ permissions: { deny: ["Agent(denied)"] } }) },
);

// After the long descriptions come ever shorter ones, so the ones that are kept spell out the room that was left.
const SIZES = [...Array(26).fill(1000), 512, 256, 128, 64, 32, 24, 20, 18, 16, 14, 12, 10];
const ladder = (letter) =>
  Object.assign(
    {},
    ...SIZES.map((size, at) => skill(".claude/skills", `s${at + 10}`, "", mark(`s${at + 10}`).padEnd(size, letter))),
  );
probe(
  "claude-budget",
  {
    ...claude(),
    ...claude("older", "--model", "claude-sonnet-4-6"),
    ...claude("older-1m", "--model", "claude-sonnet-4-5[1m]"),
    ...claude("no-1m", ...env("CLAUDE_CODE_DISABLE_1M_CONTEXT=1")),
    ...claude("variable", ...env("SLASH_COMMAND_TOOL_CHAR_BUDGET=12000")),
  },
  ladder("x"),
);
probe("claude-budget-wide", claude(), ladder("字"));
const BUDGET_SETTINGS = {
  alias: { model: "sonnet" },
  model: { model: "claude-haiku-4-5" },
  env: { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: "9000" } },
  overrides: { skillOverrides: { dataviz: "off", "code-review": "name-only" } },
  unbundled: { disableBundledSkills: true, skillListingBudgetFraction: 0.004 },
  short: { skillListingMaxDescChars: 300, skillListingBudgetFraction: 0.003 },
};
for (const [name, settings] of Object.entries(BUDGET_SETTINGS)) {
  probe(`claude-budget-${name}`, claude(), ladder("x"), { ".claude/settings.json": json(settings) });
}
const skillUsage = Object.fromEntries(range(5).map((uses) => [`s${30 + uses}`, { usageCount: uses, lastUsedAt: 0 }]));
probe("claude-budget-usage", claude("", ...env("SLASH_COMMAND_TOOL_CHAR_BUDGET=10200")), ladder("x"), {
  "~/.claude.json": json({ skillUsage }),
});

const PLUGIN = "/box/market/p";
const plugin = (manifest) => ({
  ...skill(`${PLUGIN}/skills`, "usual"),
  ...skill(`${PLUGIN}/more`, "named"),
  ...agent(`${PLUGIN}/commands/deep/c.md`, "usual-command"),
  ...agent(`${PLUGIN}/other/c.md`, "named-command"),
  ...agent(`${PLUGIN}/agents/deep/a.md`, "usual-agent"),
  ...agent(`${PLUGIN}/helper.md`, "named-agent"),
  ...marked(`${PLUGIN}/skills/bare/SKILL.md`, `${PLUGIN}/commands/bare.md`),
  [`${PLUGIN}/output-styles/o.md`]: frontmatter("force-for-plugin: true", mark("forced-style")),
  [`${PLUGIN}/.claude-plugin/plugin.json`]: json({ name: "p", ...manifest }),
  "/box/market/.claude-plugin/marketplace.json": json({
    name: "local",
    owner: { name: "probe" },
    plugins: [{ name: "p", source: "./p" }],
  }),
  "~/.claude/plugins/installed_plugins.json": json({
    version: 2,
    plugins: { "p@local": [{ scope: "user", installPath: PLUGIN, version: "1" }] },
  }),
  "~/.claude/plugins/known_marketplaces.json": json({
    local: {
      source: { source: "directory", path: "/box/market" },
      installLocation: "/box/market",
      lastUpdated: "2026-01-01T00:00:00Z",
    },
  }),
  ".claude/settings.json": json({ enabledPlugins: { "p@local": true } }),
});
probe("claude-plugin-folders", claude(), plugin({}));
probe("claude-plugin-manifest", claude(), plugin({ skills: "./more", commands: ["./other"], agents: ["./helper.md"] }));

const denying = (...deny) => ({ "p/.claude/settings.json": json({ permissions: { deny } }) });
const READABLE = [
  marked(
    "CLAUDE.md",
    "p/docs/a.md",
    "p/x/docs/b.md",
    "p/c.md",
    "p/x/c.md",
    "p/real/t.md",
    "p/x/D.md",
    "~/.claude/docs/u.md",
  ),
  marked("p/.claude/rules/r.md", "p/.claude/rules/kept.md", "p/CLAUDE.local.md", "p/.claude/commands/c.md"),
  skill("p/.claude/skills", "s"),
  agent("p/.claude/agents/g.md", "g"),
  {
    "p/CLAUDE.md": `${mark("near")} @docs/a.md @x/docs/b.md @c.md @x/c.md @link.md @x/D.md\n`,
    "p/link.md": { target: "real/t.md" },
    "~/.claude/CLAUDE.md": `${mark("user")} @docs/u.md\n`,
  },
];

probe(
  "claude-deny-paths",
  claude("", "--cwd", "p"),
  ...READABLE,
  denying(
    "Read(./docs/**)",
    "Read(/c.md)",
    "Read(real/*)",
    "Read(d.md)",
    "Read(r.md)",
    "Read(*.local.md)",
    "Read(~/**)",
  ),
);

probe("claude-deny-tools", claude("", "--cwd", "p"), ...READABLE, denying("Read", "Skill", "Task"));

for (const [name, tools] of Object.entries({
  all: "*",
  few: "Read",
  skills: "Read, Skill",
  agents: "Agent(g), Read",
})) {
  probe(
    `claude-main-${name}`,
    claude(),
    marked("CLAUDE.md"),
    skill(".claude/skills", "s"),
    agent(".claude/agents/g.md", "g"),
    {
      ".claude/agents/main.md": frontmatter(`name: main\ndescription: x\ntools: "${tools}"`, mark("main-body")),
      ".claude/settings.json": json({ agent: "main" }),
    },
  );
}
