// Gemini CLI's own settings, variables and limits.
import { each, env, json, mark, marked, probe, skill } from "./kit.mjs";

probe(
  "gemini-config",
  each(["gemini"]),
  marked(
    "GEMINI.md",
    "AGENTS.md",
    "CONTEXT.md",
    "a/AGENTS.md",
    "~/.gemini/GEMINI.md",
    "~/.gemini/AGENTS.md",
    "~/.gemini/tmp/ws/memory/MEMORY.md",
    "~/.gemini/extensions/e/GEMINI.md",
  ),
  {
    ".gemini/settings.json": json({ context: { fileName: ["AGENTS.md", "CONTEXT.md"] } }),
    "~/.gemini/extensions/e/gemini-extension.json": json({ name: "e", version: "1.0.0" }),
    "~/.gemini/projects.json": json({ projects: { "/box/ws": "ws" } }),
  },
);

probe(
  "gemini-comments",
  each(["gemini"]),
  marked("GEMINI.md", "AGENTS.md", "b.md", "c.md"),
  skill(".gemini/skills", "off"),
  skill(".gemini/skills", "on"),
  {
    "AGENTS.md": "@b.md @c.md @b.md\n",
    ".gemini/settings.json":
      '// note\n{ "context": { "fileName": "AGENTS.md", /* flat */ "importFormat": "flat" }, "skills": { "disabled": ["OFF"] } }',
  },
);

probe(
  "gemini-home",
  each(["gemini"], "", ...env("GEMINI_CLI_HOME=/box/other", "GEMINI_CLI_TRUST_WORKSPACE=true")),
  marked("~/.gemini/GEMINI.md", "/box/other/.gemini/GEMINI.md"),
  skill("/box/other/.agents/skills", "moved"),
  skill("~/.agents/skills", "stayed"),
  { "/box/other/.gemini/settings.json": json({ security: { auth: { selectedType: "gemini-api-key" } } }) },
);

probe("gemini-include", each(["gemini"]), marked("/box/lib/GEMINI.md", "a.md"), {
  "GEMINI.md": `${mark("top")} @b.md\n`,
  "b.md": `${mark("b")} @GEMINI.md\n`,
  ".gemini/settings.json": json({ context: { includeDirectories: ["../lib"] } }),
});
