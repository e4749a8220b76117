// Which scoped rules a client sends once it has read a file.
import { frontmatter, json, mark, marked, probe, slug } from "./kit.mjs";

const FILES = [
  "src/a.ts",
  "src/gen/b.test.ts",
  "lib/src/c.tsx",
  "app/[id]/page.tsx",
  "app/(shop)/layout.tsx",
  ".github/ci.yml",
  "top.ts",
];

const GLOBS = {
  plain: ["src/**/*.ts"],
  "dot-slash": ["./src/**/*.ts"],
  "dot-slash-name": ["./top.ts"],
  "dot-dot": ["../ws/src/**/*.ts"],
  anchored: ["/src/**"],
  "anchored-name": ["/*.ts"],
  absolute: ["/box/ws/src/**"],
  upper: ["SRC/**/*.TS"],
  backslashes: ["src\\**\\*.ts"],
  folder: ["src"],
  "folder-slash": ["src/"],
  "folder-stars": ["src/**"],
  "folder-star": ["src/*"],
  "two-folders": ["src/gen"],
  "one-level": ["src/*.ts"],
  name: ["*.ts"],
  "stars-name": ["**.ts"],
  "folder-stars-name": ["src/**.ts"],
  star: ["*"],
  everything: ["**/*"],
  "stars-and-more": ["**", "none/**"],
  hidden: ["**/*.yml"],
  question: ["src/?.ts"],
  braces: ["**/*.{tsx,yml}"],
  "braces-spaced": ["**/*.{tsx, yml}"],
  "braces-one": ["**/*.{ts}"],
  "braces-twice": ["{src,lib}/**/*.{ts,tsx}"],
  "braces-nested": ["**/*.{yml,ts{,x}}"],
  "braces-stars": ["{src/**,top.ts}"],
  "braces-range": ["src/{a..c}.ts"],
  class: ["src/[a-c].ts"],
  "class-not": ["src/[!b].ts"],
  "class-caret": ["src/[^b].ts"],
  brackets: ["app/[id]/**"],
  "brackets-escaped": ["app/\\[id\\]/**"],
  "brackets-half-escaped": ["app/\\[id]/**"],
  "brackets-class": ["app/[[]id]/**"],
  "brackets-open": ["app/[id/**", "top.ts"],
  parentheses: ["app/(shop)/**"],
  "parentheses-escaped": ["app/\\(shop\\)/**"],
  alternatives: ["**/*.(ts|tsx)"],
  extglob: ["**/*.@(ts|tsx)"],
  regex: [".*\\.ts$"],
  commas: ["top.ts, src/*.ts"],
  spaces: ["top.ts src/*.ts"],
  hash: ["#top.ts"],
  "not-name": ["**/*.ts", "!**/*.test.ts"],
  "not-first": ["!**/*.test.ts", "**/*.ts"],
  "not-alone": ["!**/*.test.ts"],
  "not-under-folder": ["src/**", "!**/*.test.ts"],
  "not-folder": ["src/**/*.ts", "!src/gen/**"],
  "not-folder-files": ["src/**/*.ts", "!src/gen/**/*"],
  "not-in-all": ["src/**/*", "!**/*.test.ts"],
};

const rules = (folder, ending, key) =>
  Object.fromEntries(
    Object.entries(GLOBS).map(([id, globs]) => [
      `${folder}/${id}${ending}`,
      frontmatter(`${key}: ${json(globs)}`, mark(id)),
    ]),
  );
const reading = (agent, files) =>
  Object.fromEntries(files.map((file) => [`${agent}:${slug(file)}`, ["--reads", file]]));
const SOURCES = Object.fromEntries(FILES.map((file) => [file, "x\n"]));

probe("globs", reading("claude", FILES), SOURCES, rules(".claude/rules", ".md", "paths"));
probe(
  "globs-copilot",
  reading("copilot-cli", FILES),
  SOURCES,
  rules(".github/instructions", ".instructions.md", "applyTo"),
);

probe(
  "globs-elsewhere",
  { ...reading("claude", FILES.slice(0, 3)), ...reading("copilot-cli", FILES.slice(0, 3)) },
  SOURCES,
  marked(
    "src/AGENTS.md",
    "src/CLAUDE.md",
    "src/GEMINI.md",
    "src/.github/copilot-instructions.md",
    "src/.claude/CLAUDE.md",
  ),
  Object.fromEntries(
    ["plain", "dot-slash", "anchored", "upper", "name", "not-name"].flatMap((id) => {
      const paths = `paths: ${json(GLOBS[id])}`;
      return [
        [`lib/.claude/rules/${id}.md`, frontmatter(paths.replace(/\.ts"/gi, '.ts*"'), mark(`nested-${id}`))],
        [`~/.claude/rules/${id}.md`, frontmatter(paths, mark(`user-${id}`))],
        [`.claude/rules/${id}.md`, frontmatter(paths, mark(`claude-${id}`))],
        [
          `lib/.github/instructions/${id}.instructions.md`,
          frontmatter(`applyTo: ${json(GLOBS[id].join().replace(/\.ts$/i, ".ts*"))}`, mark(`nested-copilot-${id}`)),
        ],
        [
          `~/.copilot/instructions/${id}.instructions.md`,
          frontmatter(`applyTo: ${json(GLOBS[id].join())}`, mark(`user-copilot-${id}`)),
        ],
        [`.claude/skills/s-${id}/SKILL.md`, frontmatter(`description: ${mark(`skill-${id}`)}\n${paths}`, "Go.")],
      ];
    }),
  ),
);

// Continue's CLI leaves globs to its editor extension, which is what is predicted, so this is only for reference.
probe("globs-continue", { "continue:src-a-ts": ["--reads", "src/a.ts", "--"] }, SOURCES, {
  ".continue/rules/a.md": frontmatter('globs: "src/**"', mark("continue")),
});

// As people type them, which is not always YAML.
const TYPED = {
  bare: "**/*.ts",
  "bare-commas": "**/*.ts, **/*.tsx",
  "bare-flow": "[**/*.ts, lib/**]",
  "quoted-flow": '"[src/**, lib/**]"',
  commas: '"src/*.ts, lib/**"',
  "commas-braces": '"{src,lib}/**/*.{ts,tsx},none/**"',
  "quoted-commas": '"src/**", "lib/**"',
  "inner-quotes": `"'src/**'"`,
  "bare-not": "\n  - src/**/*.ts\n  - !src/gen/*.ts",
  comment: "src/** # the sources",
};
const typed = (folder, ending, key) =>
  Object.fromEntries(
    Object.entries(TYPED).map(([id, value]) => [`${folder}/${id}${ending}`, frontmatter(`${key}: ${value}`, mark(id))]),
  );

probe("globs-typed", reading("claude", FILES.slice(0, 3)), SOURCES, typed(".claude/rules", ".md", "paths"));
probe(
  "globs-typed-copilot",
  reading("copilot-cli", FILES.slice(0, 3)),
  SOURCES,
  typed(".github/instructions", ".instructions.md", "applyTo"),
);
