// What the CLI is run on before its bytecode is stored. V8 stores only the functions that ran, and compiles any other
// in every later run, so this has the usual files of every agent, and one of each usual finding.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { layOutExample } from "../support/example";

const PROSE = `# Notes — café, 文档 ✓

> Read [the guide](docs/guide.md), [the plan](docs/gone.md) and \`src/api/gone.js\`, then \`npm run check\`.

<!-- A remark -->

1. **Build** it with _care_, as @team says (see <https://example.com> and @docs/guide.md).
   - Keep \`@scope/name\` up to date: 1,024 tests, 12 of them slow!

   \`\`\`sh
   npm test # @slow
   \`\`\`

| Task | Command |
|---|---|
| Lint | \`make lint\` |

---
`;
const REPEATED = `${"Every change needs a small test that fails before it and passes after it, with a name that says the rule. ".repeat(3)}\n`;

const page = (head: string, body = PROSE): string => `---\n${head}\n---\n${body}`;
const skill = (name: string, description: string): string => page(`name: ${name}\ndescription: ${description}`);

const FILES: Readonly<Record<string, string>> = {
  ".token-budget.json": "{}",
  "package.json": '{ "scripts": { "test": "true" } }',
  ".gitignore": "dist/\n",
  "docs/guide.md": PROSE + REPEATED,
  "CLAUDE.md": `@AGENTS.md\n\n${PROSE}${REPEATED}`,
  "AGENTS.md": PROSE + REPEATED.repeat(120),
  "GEMINI.md": "@./AGENTS.md\n",
  "src/AGENTS.md": PROSE,
  "src/api/CLAUDE.md": PROSE,
  ".claude/settings.json": '{ "permissions": { "allow": ["Bash(ls)"] } }',
  ".claude/rules/none.md": page('paths:\n  - "none/**/*.{ts,tsx}"\n  - "**/gone.json"'),
  ".claude/rules/all.md": PROSE,
  ".claude/commands/ship.md": page("description: Ships it\nargument-hint: [version]"),
  ".claude/skills/colon/SKILL.md": skill("colon", "Not YAML: it has a colon"),
  // Too much for the plain reader, so that the YAML library runs.
  ".claude/skills/rich/SKILL.md": skill("rich", "|\n  A\nversion: 1 # Old\ntags: [a, \"b\"]\nsteps:\n  - run: 'a'"),
  ".agents/skills/plain/SKILL.md": skill("plain", '>-\n  Folded\nmetadata:\n  tags: [a, "b"]\n  short: true'),
  ".codex/config.toml": 'sandbox_mode = "read-only"\n[features]\nhooks = true\n',
  ".gemini/settings.json": '{ "context": { "fileName": ["GEMINI.md"] } }',
  ".github/copilot-instructions.md": PROSE,
  ".github/instructions/a.instructions.md": page('applyTo: "src/**,none/**"\ndescription: "Sources"'),
  ".github/agents/a.agent.md": skill("a", "'Plans'\ntools: ['read']"),
  ".cursor/rules/a.mdc": page("description: A\nglobs: src/**/*.ts\nalwaysApply: false", "[a](mdc:gone.md)\n"),
  ".cursor/rules/b.mdc": page("description:\nglobs:\nalwaysApply: true"),
  ".roo/rules/a.md": PROSE,
  ".roo/rules-a/a.xml": "<rule/>\n",
  ".roo/commands/a.md": page("description: A"),
  ".roomodes":
    "customModes:\n  - slug: a\n    name: A\n    roleDefinition: |-\n      Be A.\n    groups:\n      - read\n",
  ".kiro/steering/a.md": page("inclusion: always"),
  ".clinerules/a.md": PROSE,
  "opencode.json": "{}",
};

export function layOutWarmUp(folder: string): string {
  layOutExample(folder);
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  symlinkSync(join(folder, ".agents/skills/plain"), join(folder, ".claude/skills/plain"), "junction");
  return folder;
}
