// What a program can depend on, as lists of plain strings. A later release may add to a list, and may take nothing out.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ClaudeLog } from "../support/logs";
import { filler } from "../support/workspace";

const skill = (name) => `---\nname: ${name}\ndescription: Does a thing.\n---\nSteps.\n`;

/** The first commit, and then what is changed. They reach every part of the JSON. */
export const COMMITTED = {
  "CLAUDE.md": `@docs/style.md\n@gone.md\n\n${filler(800)}`,
  "docs/style.md": filler(800),
  "AGENTS.md": filler(40_000),
  "GEMINI.md": { target: "docs/style.md" },
  ".claude/rules/sql.md": '---\npaths: ["db/**"]\n---\nUse SQL.\n',
  ".claude/skills/release/SKILL.md": skill("release"),
  ".claude/agents/review.md": skill("review"),
  "~/.claude/CLAUDE.md": "Be brief.\n",
  "chat.json": [{ role: "user", content: "Hello." }],
  "session.jsonl": new ClaudeLog("/code/app")
    .skills("release")
    .prompt("Hi.")
    .reply(30_000, { tool: "Read" })
    .result("Text.")
    .reply(31_000).text,
  "plugin/.claude-plugin/plugin.json": { name: "review" },
  "plugin/skills/review/SKILL.md": skill("review"),
};
export const CHANGED = { "docs/style.md": filler(800) + filler(400) };

const COMMANDS = [
  "audit",
  "show",
  "diff",
  "plan",
  "fit",
  "models",
  "init",
  "mcp snapshot",
  "vocab install",
  "fix",
  "usage",
];

const JSON_RUNS = [
  "audit --user",
  "audit --budget 10",
  "audit --budget 1M docs",
  "show --agent claude",
  "diff HEAD",
  "diff HEAD --max-increase 10",
  "plan --agent claude --messages chat.json",
  "fit --agent claude --budget 450",
  "audit --sections --for db/a.sql",
  "audit --plugin plugin",
  "audit --strict",
  "diff HEAD --strict",
  "fix --agent claude",
  "fix --agent claude --to 10",
  "fix --only off:claude:skill:release",
  "usage --log session.jsonl",
  "models",
  "mcp snapshot --yes",
  "init",
];
const OTHER_RUNS = ["--model nonsense", "--nonsense", "diff nonsense", "init"];

/** `run` takes a command line, and gives its exit code and stdout. */
export async function cliSurface(run): Promise<string[]> {
  const lines = [];
  for (const command of COMMANDS) {
    const { stdout } = await run(`${command} --help`);
    const flags = stdout.matchAll(/^ {2}((?:-\w, )?--[\w-]+)( <)?/gm);
    lines.push(...Array.from(flags, ([, flag, value]) => `${command} takes ${flag}${value ? " VALUE" : ""}`));
  }
  for (const format of ["text", "markdown", "sarif", "github"]) {
    for (const command of ["audit", "diff HEAD"]) lines.push(await exitOf(run, `${command} --format ${format}`));
  }
  for (const command of JSON_RUNS) {
    const { code, stdout } = await run(`${command} --format json`);
    const name = command.split(" ")[0];
    lines.push(`${command} exits ${code}`, ...fieldsOf(JSON.parse(stdout)).map((field) => `${name} gives ${field}`));
  }
  for (const command of OTHER_RUNS) lines.push(await exitOf(run, command));
  return [...new Set(lines)];
}

/** `library` is the entry point's exports, and `root` the package's folder. */
export function packageSurface(library, entrySource: string, root: string): string[] {
  const { contributes, bin, exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const settings = contributes.configuration.flatMap(({ properties }) => Object.keys(properties));
  const exported = entrySource.match(/^export (?:interface \w+|(?:type )?\{[^}]+\})/gm);
  const types = exported.flatMap((names) => names.match(/\b[A-Z]\w+/g) ?? []).filter((name) => !(name in library));
  const { inputs } = parse(readFileSync(join(root, "action.yml"), "utf8"));
  return [
    ...Object.keys(inputs).map((name) => `has the Action input ${name}`),
    ...contributes.languageModelTools.map(({ name }) => `has the chat tool ${name}`),
    ...Object.entries(library).map(([name, value]) => `exports ${typeof value} ${name}`),
    ...types.map((name) => `exports type ${name}`),
    ...Object.keys(exports).map((path) => `has the entry ${path}`),
    ...Object.keys(bin).map((name) => `has the program ${name}`),
    ...contributes.commands.map(({ command }) => `has the command ${command}`),
    ...Object.values(contributes.views).flatMap((views) => views.map(({ id }) => `has the view ${id}`)),
    ...settings.map((setting) => `has the setting ${setting}`),
  ];
}

async function exitOf(run, command: string): Promise<string> {
  return `"${command}" exits ${(await run(command)).code}`;
}

/** ".reports[].total: number" for each value that is not null. */
function fieldsOf(value, path = ""): string[] {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, field]) => fieldsOf(field, `${path}.${key}`));
}
