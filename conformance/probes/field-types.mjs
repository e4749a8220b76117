// Frontmatter that is faulty, or whose values are not the text that an agent expects.
import { each, frontmatter, mark, probe } from "./kit.mjs";

/** Each gets a marker, and gives the lines that follow the name. */
const HEADS = {
  list: (text) => `description: [${text}]`,
  map: (text) => `description:\n  a: ${text}`,
  number: () => "description: 42",
  bare: () => "description:",
  blank: () => 'description: ""',
  capital: (text) => `Description: ${text}`,
  "colon-then-line": (text) => `description: Use when: a\n  ${text}`,
  "line-then-colon": (text) => `description: ${text}\n  Use when: a`,
  "folded-beside-fault": (text) => `description: >\n  ${text}\nargument-hint: [a] [b]`,
  "nested-name": (text) => `description: Use: ${text}\nmetadata:\n  name: ${mark("inner-name")}`,
  "quoted-switch": (text) => `description: ${text}\ndisable-model-invocation: "true"`,
  "quoted-menu": (text) => `description: ${text}\nuser-invocable: "false"`,
  "listed-models": (text) => `description: ${text}\nmodel: [a, b]`,
  "numeric-model": (text) => `description: ${text}\nmodel: 4`,
};

function filesAt(pathOf) {
  const files = Object.entries(HEADS).map(([id, head]) => [
    pathOf(id),
    frontmatter(`name: ${mark(`${id}-name`)}\n${head(mark(`${id}-desc`))}`, mark(`${id}-body`)),
  ]);
  return Object.fromEntries(files);
}

probe(
  "types-skills",
  each(["codex", "gemini", "opencode", "copilot-cli"]),
  filesAt((id) => `.agents/skills/${id}/SKILL.md`),
);

probe(
  "types-commands",
  each(["claude", "copilot-cli"]),
  filesAt((id) => `.claude/commands/${id}.md`),
  {
    ".claude/commands/plain.md": `# ${mark("plain-heading")}\n\n${mark("plain-first")}\n${mark("plain-second")}\n`,
    ".claude/commands/README.md": `${mark("readme")}\n`,
    ".claude/commands/late.md": `\n${frontmatter(`description: ${mark("late-desc")}`, mark("late-body"))}`,
    ".claude/commands/unclosed.md": `---\ndescription: ${mark("unclosed")}\n`,
  },
);

probe(
  "types-subagents",
  each(["claude", "copilot-cli"]),
  filesAt((id) => `.claude/agents/${id}.md`),
);

const RULE_HEADS = {
  "broken-scoped": (text) => `applyTo: "src/**"\ndescription: Use: ${text}`,
  "bare-glob": (text) => `applyTo: **/*.ts\ndescription: ${text}`,
  "broken-list": (text) => `paths:\n  - **/*.ts\ndescription: ${text}`,
  "broken-flow": (text) => `applyTo: ["**"]\ndescription: Use: ${text}`,
  "broken-excluded": (text) => `applyTo: "**"\nexcludeAgent: coding-agent\ndescription: Use: ${text}`,
  number: (text) => `applyTo: 3\ndescription: ${text}`,
};

probe(
  "types-rules",
  each(["claude", "copilot-cli"]),
  ...Object.entries(RULE_HEADS).map(([id, head]) => ({
    [`.claude/rules/${id}.md`]: frontmatter(head(mark(`${id}-desc`)), mark(`${id}-body`)),
  })),
);

probe(
  "types-gemini-subagents",
  each(["gemini"]),
  ...Object.entries({
    plain: "name: plain",
    capital: "name: Capital",
    colour: "name: colour\ncolor: blue",
    "tool-text": "name: tool-text\ntools: read_file, glob",
    "tool-list": "name: tool-list\ntools: [read_file]",
    models: "name: models\nmodel: [a, b]",
  }).map(([id, head]) => ({ [`~/.gemini/agents/${id}.md`]: frontmatter(`${head}\ndescription: ${mark(id)}`, "x") })),
);
