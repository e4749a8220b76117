// Files that do not do what their author meant, each beside neighbours that do. A marker is named after its file.
import { ALL, each, frontmatter, mark, marked, probe, ruler, slug } from "./kit.mjs";

const VERIFIED = [...ALL, "cline", "continue"];

const SCOPES = {
  paths: 'paths: "src/**"',
  globs: 'globs: "src/**"',
  "apply-to": 'applyTo: "src/**"',
  applyto: 'applyto: "src/**"',
  "apply-dash": 'apply-to: "src/**"',
  "applies-to": 'appliesTo: "src/**"',
  path: 'path: "src/**"',
  glob: 'glob: "src/**"',
  upper: 'Paths: "src/**"',
  "upper-globs": 'Globs: "src/**"',
  kiro: 'inclusion: fileMatch\nfileMatchPattern: "src/**"',
  cursor: "globs: **/*.ts, **/*.tsx\nalwaysApply: false",
};
for (const key of ["paths", "globs", "applyTo"]) {
  Object.assign(SCOPES, {
    [`${key}-bare`]: `${key}: **/*.ts`,
    [`${key}-bare-item`]: `${key}:\n  - **/*.ts`,
    [`${key}-bare-name`]: `${key}:\n  - "src/**"\n  - *.ts`,
    [`${key}-bare-braces`]: `${key}:\n  - {src,lib}/**`,
    [`${key}-bare-not`]: `${key}:\n  - src/**\n  - !src/gen/**`,
    [`${key}-bare-flow`]: `${key}: [**/*.ts, src/**]`,
    [`${key}-quoted-item`]: `${key}:\n  - "**/*.ts"`,
    [`${key}-quoted-commas`]: `${key}: "src/**", "lib/**"`,
    [`${key}-colon`]: `description: Style: the rules\n${key}:\n  - "src/**"`,
    [`${key}-no-space`]: `${key}:"src/**"`,
    [`${key}-backslash`]: `${key}:\n  - "app/\\[id\\]/**"`,
  });
}

function scoped(folder, ending) {
  const texts = {
    ...Object.fromEntries(Object.entries(SCOPES).map(([id, head]) => [slug(id), frontmatter(head)])),
    "blank-first": `\n${frontmatter('paths: "src/**"\nglobs: "src/**"')}`,
    "title-first": `# Title\n\n${frontmatter('paths: "src/**"\nglobs: "src/**"')}`,
    "comment-first": `<!-- Generated -->\n${frontmatter('paths: "src/**"\nglobs: "src/**"')}`,
    unclosed: '---\npaths: "src/**"\nglobs: "src/**"\n\n',
  };
  return Object.fromEntries(
    Object.entries(texts).map(([id, text]) => [`${folder}/${id}${ending}`, `${text}${mark(id)}\n`]),
  );
}

probe("meant-scope-claude", each(["claude", "copilot-cli"]), scoped(".claude/rules", ".md"));
probe("meant-scope-copilot", each(["copilot-cli"]), scoped(".github/instructions", ".instructions.md"));
probe("meant-scope-continue", each(["continue"]), scoped(".continue/rules", ".md"));
probe("meant-scope-cline", each(["cline"]), scoped(".clinerules", ".md"));

// Codex and Cline list names alone, so the name is the marker.
const SKILL_FOLDERS = {
  claude: ".claude",
  codex: ".agents",
  gemini: ".gemini",
  opencode: ".opencode",
  "copilot-cli": ".github",
  cline: ".cline",
  continue: ".continue",
};
const SKILL_PLACES = {
  right: "skills/ID/SKILL.md",
  flat: "skills/ID.md",
  dotted: "skills/ID.skill.md",
  singular: "skill/ID/SKILL.md",
  capital: "Skills/ID/SKILL.md",
  deep: "skills/group/ID/SKILL.md",
  plural: "skills/ID/SKILLS.md",
  lower: "skills/ID/skill.md",
  twice: "skills/ID/SKILL.md.txt",
  named: "skills/ID/ID.md",
  readme: "skills/ID/README.md",
};
const SKILL_TEXTS = {
  "blank-first": (head) => `\n${frontmatter(head, "Go.")}`,
  "title-first": (head) => `# Title\n\n${frontmatter(head, "Go.")}`,
  "comment-first": (head) => `<!-- Generated -->\n${frontmatter(head, "Go.")}`,
  unclosed: (head) => `---\n${head}\n\nGo.\n`,
  upper: (head) => frontmatter(head.replace("description", "Description"), "Go."),
  misspelt: (head) => frontmatter(head.replace("description", "descripton"), "Go."),
  short: (head) => frontmatter(head.replace("description", "desc"), "Go."),
};
const headOf = (id) => `name: ${mark(id)}\ndescription: ${mark(`${id}-desc`)}`;

for (const agent of VERIFIED) {
  const top = SKILL_FOLDERS[agent];
  const placed = Object.entries(SKILL_PLACES).map(([id, path]) => [
    `${top}/${path.replaceAll("ID", mark(id))}`,
    frontmatter(headOf(id), "Go."),
  ]);
  const written = Object.entries(SKILL_TEXTS).map(([id, text]) => [
    `${top}/skills/${mark(id)}/SKILL.md`,
    text(headOf(id)),
  ]);
  probe(`meant-skill-${agent}`, each([agent]), Object.fromEntries([...placed, ...written]));
  probe(`meant-skill-top-${agent}`, each([agent]), { [`${top}/skills/SKILL.md`]: frontmatter(headOf("top"), "Go.") });
}

const IMPORTS = {
  "plain.md": "@docs/plain.md",
  "Team Rules.md": "@docs/Team Rules.md",
  "escaped name.md": "@docs/escaped\\ name.md",
  "quoted name.md": '@"docs/quoted name.md"',
  "encoded name.md": "@docs/encoded%20name.md",
  "round.md": "Keep to the style (@docs/round.md).",
  "round-spaced.md": "Keep to the style ( @docs/round-spaced.md ).",
  "round-see.md": "Keep to the style (see @docs/round-see.md).",
  "square.md": "Read [@docs/square.md]",
  "quotes.md": 'Read "@docs/quotes.md"',
  "colon.md": "Style:@docs/colon.md",
  "bold.md": "Read **@docs/bold.md**",
  "cell.md": "|a|@docs/cell.md|",
  "wide.md": "规范：@docs/wide.md",
  "wide-stop.md": "见 @docs/wide-stop.md。",
  "owner.md": "Follow @docs/owner.md's rules",
  "line.md": "See @docs/line.md:12",
  "backslash.md": "@docs\\backslash.md",
  "rooted.md": "@/docs/rooted.md",
  "spaced.md": "@ docs/spaced.md",
  "keyword.md": "@import docs/keyword.md",
  "bare.md": "@docs/bare",
};
const importing = `${Object.values(IMPORTS).join("\n\n")}\n\n@_under.md\n\n@./_dotted.md\n\n@Über.md\n\n@./Änderung.md\n\n@1st.md\n\n@docs/nested.md\n`;
const imported = {
  ...marked(
    Object.keys(IMPORTS).map((name) => `docs/${name}`),
    "_under.md",
    "_dotted.md",
    "Über.md",
    "Änderung.md",
    "1st.md",
    "docs/from-root.md",
  ),
  "docs/nested.md": "@docs/from-root.md\n",
};
probe("meant-import", each(VERIFIED), imported, {
  "AGENTS.md": importing,
  ".gemini/settings.json": '{"context":{"fileName":"AGENTS.md"}}',
});

probe(
  "meant-subfolder",
  { codex: [], ...each(["codex"], "api", "--cwd", "api"), ...each(["codex"], "web", "--cwd", "web") },
  {
    "AGENTS.md": `${ruler(31_000)}${mark("root")}\n`,
    "api/AGENTS.md": `${mark("api-start")}\n${ruler(1700)}${mark("api-kept")}\n${ruler(100)}${mark("api-cut")}\n${ruler(5000)}`,
    "web/AGENTS.md": `${ruler(1700)}${mark("web-end")}\n`,
  },
);
