// Codex's own settings, variables and limits.
import { named, numbered } from "./named-skills.mjs";
import { each, mark, marked, probe, ruler, skill } from "./kit.mjs";

const role = (file, name, more = 'developer_instructions = "x"') => ({
  [file]: `name = "${name}"\ndescription = "${mark(name)}"\n${more}\n`,
});

probe("codex-untrusted", each(["codex"], "", "--untrusted"), marked("AGENTS.md", "~/.codex/AGENTS.md"), {
  "~/.codex/config.toml": '[projects."/box/ws"]\ntrust_level = "untrusted"\n',
});

probe("codex-cap", each(["codex"], "", "--cwd", "a/b"), marked("a/b/AGENTS.md"), {
  "~/.codex/AGENTS.md": `${ruler(40000)}${mark("user-end")}`,
  "AGENTS.md": `${ruler(30000)}${mark("root-end")}`,
  "a/AGENTS.md": `${mark("a-start")} ${ruler(5000)}${mark("a-end")}`,
});

probe(
  "codex-config",
  { ...each(["codex"], "", "--cwd", "a/b"), ...each(["codex"], "untrusted", "--cwd", "a/b", "--untrusted") },
  marked("AGENTS.md", "CLAUDE.md", "a/CLAUDE.md", "a/TEAM.md"),
  {
    "a/b/CLAUDE.md": `${mark("b-start")} ${"é".repeat(100)} ${mark("b-end")}`,
    ".codex/config.toml": `project_doc_fallback_filenames = ["TEAM.md", "CLAUDE.md"]\nproject_doc_max_bytes = 100\ndeveloper_instructions = "${mark("developer-instructions")}"\n`,
  },
);

probe(
  "codex-layers",
  { ...each(["codex"], "", "--cwd", "a") },
  marked("AGENTS.md", "a/TEAM.md", "~/.codex/AGENTS.md"),
  named({
    ...skill(".agents/skills", "off-path"),
    ...skill(".agents/skills", "off-name"),
    ...skill(".agents/skills", "off-project"),
    ...skill("a/.codex/skills", "near"),
    ...skill(".codex/skills", "far"),
    ...skill("a/.agents/skills", "near-agents"),
    ...skill("/etc/codex/skills", "admin"),
  }),
  role(".codex/agents/deep/a.toml", "role-deep"),
  role("~/.codex/agents/u.toml", "role-user"),
  role(".codex/agents/bare.toml", "role-bare", ""),
  role(
    "a/.codex/agents/m.toml",
    "role-model",
    'developer_instructions = "x"\nmodel = "gpt-5.5"\nmodel_reasoning_effort = "high"',
  ),
  {
    "~/.codex/AGENTS.override.md": "\n",
    "~/.codex/config.toml": `project_doc_fallback_filenames = ["TEAM.md"]\n[[skills.config]]\npath = "/box/ws/.agents/skills/off-path/SKILL.md"\nenabled = false\n[[skills.config]]\nname = "${mark("off-name-name")}"\nenabled = false\n`,
    ".codex/config.toml": `developer_instructions = "${mark("far-config")}"\n[features]\nomit_skill_descriptions = false\n[agents.inline]\ndescription = "${mark("role-inline")}"\n[[skills.config]]\nname = "${mark("off-project-name")}"\nenabled = false\n`,
    "a/.codex/config.toml": `developer_instructions = "${mark("near-config")}"\nmodel_instructions_file = "base.md"\n`,
    "a/.codex/base.md": mark("base-instructions"),
  },
);

probe(
  "codex-untrusted-skills",
  each(["codex"], "", "--untrusted"),
  named({ ...skill(".agents/skills", "agents"), ...skill(".codex/skills", "codex") }),
  role(".codex/agents/a.toml", "role"),
);

probe("codex-root-markers", each(["codex"], "", "--cwd", "a/b"), marked("AGENTS.md", "a/AGENTS.md", "a/b/AGENTS.md"), {
  "a/.hg": "",
  "~/.codex/config.toml": 'project_root_markers = [".hg"]\n',
});

probe(
  "codex-many-skills",
  each(["codex"]),
  numbered(600, (name) => named(skill(".agents/skills", name))),
);

probe(
  "codex-window",
  each(["codex"]),
  numbered(60, (name) => named(skill(".agents/skills", name))),
  { ".codex/config.toml": "model_context_window = 20000\n" },
);

probe("codex-skills-off", each(["codex"]), named(skill(".agents/skills", "one")), {
  ".codex/config.toml": "[skills]\ninclude_instructions = false\n",
});
