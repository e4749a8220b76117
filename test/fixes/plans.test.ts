// Plans that someone else wrote.
import { describe, expect, test } from "vitest";
import { planIn } from "../../src/features/fixes/read-plan";
import { PlanError } from "../../src/index";
import { analysisOf, auditOf, filler, HOME, reportsOf, ROOT } from "../support/workspace";
import { applied } from "./editing";

const [BUILD, REACT] = [filler(800, 1), filler(800, 2)];
const FILES = {
  "CLAUDE.md": `# App\n\n@README.md\n\n## Build\n\n${BUILD}\n## React\n\n${REACT}\n## Style\n\n- Tabs\n- No any\n- Short names\n`,
  "README.md": `# Shop\n\n${filler(800, 3)}`,
  "docs/build.md": "# Building\n\nRun make.\n",
  ".claude/skills/deploy/SKILL.md": `---\nname: deploy\ndescription: ${filler(400).replaceAll("\n", " ")}\nmodel: opus\n---\nShip it.\n`,
};
const planned = (steps, files = FILES, options?) =>
  analysisOf(files, options).planFixes({ plan: { schemaVersion: 1, steps } });
const after = (step, files = FILES, options?) => applied(files, planned([step], files, options));
const move = (more?) => ({ do: "move", text: ["CLAUDE.md#build"], to: "docs/new.md", when: "before a build", ...more });
const rewrite = (words) => ({ do: "rewrite", text: ["CLAUDE.md#build"], with: words });
const scope = (more?) => ({ do: "scope", text: ["CLAUDE.md#react"], name: "react", paths: ["web/**/*.tsx"], ...more });

function faultsOf(plan, files = FILES) {
  try {
    analysisOf(files).planFixes({ plan });
  } catch (error) {
    if (error instanceof PlanError) return error.faults;
    throw error;
  }
  return [];
}

describe("unload", () => {
  test("turns an import into a link, with the author's words", () => {
    expect(after({ do: "unload", file: "README.md", when: "for how to install" })).toEqual({
      ...FILES,
      "CLAUDE.md": FILES["CLAUDE.md"].replace("@README.md", "[README.md](README.md): for how to install"),
    });
  });

  test("takes a file that is not Markdown, with what that imports", () => {
    const files = { "CLAUDE.md": "- @Makefile has the commands\n", Makefile: "all:\n @run.sh\n", "run.sh": "make" };
    expect(after({ do: "unload", file: "Makefile" }, files)["CLAUDE.md"]).toBe(
      "- [Makefile](Makefile) has the commands\n",
    );
  });

  test("leaves nothing of an import's fragment", () => {
    const files = { "CLAUDE.md": "See @a.md#top.\n", "a.md": BUILD };
    expect(after({ do: "unload", file: "a.md" }, files)["CLAUDE.md"]).toBe("See [a.md](a.md).\n");
  });

  const NAMES = { opencode: "opencode.json", aider: ".aider.conf.yml" };

  test.each([
    [
      "opencode",
      '{\n  // Ours\n  "instructions": ["a.md", "b.md"]\n}\n',
      '{\n  // Ours\n  "instructions": ["b.md"]\n}\n',
    ],
    ["opencode", '{"instructions":["b.md","a.md"],"theme":"x"}', '{"instructions":["b.md"],"theme":"x"}'],
    [
      "opencode",
      '{"instructions": [\r\n "b.md", // Ours\r\n "a.md"\r\n]}',
      '{"instructions": [\r\n "b.md" // Ours\r\n]}',
    ],
    [
      "opencode",
      '{"instructions": [\n "a.md", // Gone\n "b.md" // Ours\n]}',
      '{"instructions": [\n // Gone\n "b.md" // Ours\n]}',
    ],
    ["opencode", '{"instructions": ["a.md", "./a.md"], "theme": "x"}', '{"theme": "x"}'],
    ["aider", "read:\n- AGENTS.md # Ours\n- a.md\nlint-cmd:   [x]\n", "read:\n- AGENTS.md # Ours\nlint-cmd:   [x]\n"],
    ["aider", 'read: [AGENTS.md, "a.md"] # Ours\r\n', "read: [AGENTS.md] # Ours\r\n"],
    ["aider", "read: [a.md, AGENTS.md, ./a.md]\n", "read: [AGENTS.md]\n"],
  ])("takes a file out of %s's %j, and links to it", (agent, settings, edited) => {
    const files = { "AGENTS.md": "Be brief.\n", "a.md": BUILD, "b.md": REACT, [NAMES[agent]]: settings };
    expect(after({ do: "unload", file: "a.md", when: "for builds" }, files, { agent })).toEqual({
      ...files,
      "AGENTS.md": "Be brief.\n\n[a.md](a.md): for builds\n",
      [NAMES[agent]]: edited,
    });
  });
});

test("describe takes a key in quotes", () => {
  const file = ".claude/skills/a/SKILL.md";
  const files = { [file]: `---\n"name": a\n"description": "Does all that is asked"\n'model': opus\n---\nGo.\n` };
  expect(after({ do: "describe", file, with: "Does it" }, files)[file]).toBe(
    `---\n"name": a\ndescription: "Does it"\n'model': opus\n---\nGo.\n`,
  );
});

describe("move", () => {
  test("keeps a set of images and a #file: mention leading where they did", () => {
    const text = (up) =>
      `<source srcset="${up}a.png 1x, ${up}b,c.png 2x"> See #file:${up}README.md, not \` #file:README.md\`.\n`;
    const files = { ...FILES, "CLAUDE.md": `## Build\n\n${text("")}\n${BUILD}` };
    expect(after(move(), files)["docs/new.md"]).toContain(text("../"));
  });

  const LINK = "[docs/new.md](docs/new.md)";
  const [OPEN, CLOSE] = ["<details>\n<summary>On Windows</summary>\n\n", "\n\n</details>"];

  test.each([
    ["Never:\n\n- Drop\n- Force", "6", `Never:\n\n- Drop\n- ${LINK}`, "Never:\n\n- Force"],
    ["Never:\n\n- Drop\n- Force", "3-5", `Never:\n\n- ${LINK}\n- Force`, "Never:\n\n- Drop"],
    ["Never:\n\n- Drop\n\nBe kind.", "3-5", `${LINK}\n\nBe kind.`, "Never:\n\n- Drop"],
    ["Never:\n\n- Drop\n\nBe kind.", "7", `Never:\n\n- Drop\n\n${LINK}`, "Be kind."],
    ["禁止：\n\n```\nrm\n```", "5-7", `禁止：\n\n${LINK}`, "禁止：\n\n```\nrm\n```"],
    ["**Staging**\n\nAsk.\n\nWipe.", "7", `**Staging**\n\nAsk.\n\n${LINK}`, "**Staging**\n\nWipe."],
    [`${OPEN}Use CRLF.${CLOSE}\n\nAsk.`, "3-8", `${LINK}\n\nAsk.`, `${OPEN}Use CRLF.${CLOSE}`],
    [`${OPEN}Ask.\n\nUse CRLF.${CLOSE}`, "8-10", `${OPEN}Ask.\n\n${LINK}${CLOSE}`, `${OPEN}Use CRLF.${CLOSE}`],
  ])("parts no text from what leads it: %j, lines %s", (text, lines, left, page) => {
    const step = move({ text: [`CLAUDE.md:${lines}`], when: undefined });
    expect(after(step, { "CLAUDE.md": `## A\n\n${text}\n` })).toEqual({
      "CLAUDE.md": `## A\n\n${left}\n`,
      "docs/new.md": `## A\n\n${page}\n`,
    });
  });

  test.each([
    ["docs/build.md#building", "build.md#building"],
    ["./docs/", "./"],
    ["README.md", "../README.md"],
    ["../../../../issues", "../../../../../issues"],
  ])("takes the shortest way from the new page to %s", (target, moved) => {
    const files = { ...FILES, "CLAUDE.md": `## Build\n\n[It](${target})\n` };
    expect(after(move(), files)["docs/new.md"]).toBe(`## Build\n\n[It](${moved})\n`);
  });

  test("joins a section and lines at the end of a page that exists, and leaves one pointer", () => {
    const result = after(move({ text: ["CLAUDE.md#build", "CLAUDE.md:34-35"], to: "docs/build.md" }));
    expect(result["docs/build.md"]).toBe(
      `# Building\n\nRun make.\n\n## Build\n\n${BUILD}\n## Style\n\n- No any\n- Short names\n`,
    );
    expect(result["CLAUDE.md"]).toBe(
      `# App\n\n@README.md\n\n## Build\n\n[docs/build.md](docs/build.md): before a build\n\n## React\n\n${REACT}\n## Style\n\n- Tabs\n`,
    );
  });

  test("names text as it is before any step", () => {
    const steps = [move(), move({ text: ["CLAUDE.md:18-29"], to: "docs/react.md" })];
    expect(applied(FILES, planned(steps))["docs/react.md"]).toBe(`## React\n\n${REACT}`);
  });

  test("changes no code, and follows a link between two lone backticks", () => {
    const code = '- Call it:\n\n      handlers[name](event)\n      <script src="app.js">\n';
    const text = (to) => `## Build\n\n${code}- A lone \` here\n- [Read](${to})\n- and \` there\n`;
    expect(after(move(), { "CLAUDE.md": text("a.md"), "a.md": "" })["docs/new.md"]).toBe(text("../a.md"));
  });

  test("takes links from other files along, to headings with markup", () => {
    const files = {
      "CLAUDE.md": `## Build\n\n### _Optional_ flags\n\n${BUILD}\n### Q&amp;A\n\nAsk.\n`,
      "a.md": "[a](CLAUDE.md#optional-flags) [b](CLAUDE.md#qa)\n",
    };
    expect(after(move(), files)["a.md"]).toBe("[a](docs/new.md#optional-flags) [b](docs/new.md#qa)\n");
  });
});

test("scope writes each agent's own kind of rule, and a link for an agent that has none", async () => {
  const files = { "AGENTS.md": `## React\n\n${REACT}`, "CLAUDE.md": "@AGENTS.md\n", ".cursor/rules/.keep": "" };
  const result = after(scope({ text: ["AGENTS.md#react"] }), files);
  expect(result["AGENTS.md"]).toBe("## React\n\n[.claude/rules/react.md](.claude/rules/react.md): `web/**/*.tsx`\n");
  const scoped = (await reportsOf(result)).flatMap(({ agent, entries }) =>
    entries.filter(({ tier }) => tier === "conditional").map(({ path, patterns }) => `${agent} ${path} ${patterns}`),
  );
  expect(scoped).toEqual(["claude .claude/rules/react.md web/**/*.tsx", "cursor .cursor/rules/react.mdc web/**/*.tsx"]);
});

test("skill writes one that the agent lists, whatever its description holds", async () => {
  const result = after({ do: "skill", text: ["CLAUDE.md#build"], name: "build", when: 'For "builds": --- hooks: x' });
  expect(result[".claude/skills/build/SKILL.md"]).toBe(
    `---\nname: build\ndescription: "For \\"builds\\": — hooks: x"\n---\n\n## Build\n\n${BUILD}`,
  );
  expect((await auditOf(result)).entries).toContainEqual(expect.objectContaining({ name: "build", tier: "listed" }));
});

test("rewrite and describe are lossy, and give the words that go and the reason", () => {
  const file = ".claude/skills/deploy/SKILL.md";
  const plan = planned([
    { ...rewrite(""), why: "make says it" },
    { do: "describe", file, with: "Deploys: a branch" },
  ]);
  expect(plan.steps).toMatchObject([
    { title: 'Delete "Build"', safety: "lossy", why: "make says it", lostText: `## Build\n\n${BUILD.trimEnd()}` },
    { safety: "lossy", lostText: filler(400).replaceAll("\n", " ").trim() },
  ]);
  expect(applied(FILES, plan)).toMatchObject({
    "CLAUDE.md": FILES["CLAUDE.md"].replace(`## Build\n\n${BUILD}\n`, ""),
    [file]: '---\nname: deploy\ndescription: "Deploys: a branch"\nmodel: opus\n---\nShip it.\n',
  });
});

describe("text keeps its place and its meaning", () => {
  test("definitions in the last section stay as they are, for the text that uses them", () => {
    const end = "[ci]: ci.yml\n[x]: https://example.com\n";
    const files = { "CLAUDE.md": `# App\n\nSee [ci] and [x].\n\n## Build\n\nRun [x].\n\n${end}`, "ci.yml": "" };
    expect(after(move(), files)).toMatchObject({
      "CLAUDE.md": `# App\n\nSee [ci] and [x].\n\n## Build\n\n[docs/new.md](docs/new.md): before a build\n\n${end}`,
      "docs/new.md": "## Build\n\nRun [x].\n\n[x]: https://example.com\n",
    });
  });

  test.each(['<a id="last"></a>', "<!-- token-budget: ignore duplicate -->"])(
    "%s is for the heading below",
    (label) => {
      const last = `${label}\n## Last\n\nShip.\n`;
      const files = { "CLAUDE.md": `## Build\n\nMake.\n\n## React\n\nHooks.\n\n${last}` };
      const pointer = "## Build\n\n[docs/new.md](docs/new.md): before a build\n\n";
      expect(after(move({ text: ["CLAUDE.md#build", "CLAUDE.md#react"] }), files)["CLAUDE.md"]).toBe(pointer + last);
      expect(after(move({ text: ["CLAUDE.md:1-9"] }), files)["CLAUDE.md"]).toBe(pointer + last);
      expect(after(move({ text: ["CLAUDE.md#build", "CLAUDE.md#last"] }), files)).toEqual({
        "CLAUDE.md": `${pointer}## React\n\nHooks.\n`,
        "docs/new.md": `## Build\n\nMake.\n\n${last}`,
      });
    },
  );

  test.each(["", "#build", ":1-3"])("a file may be named c#.md%s", (part) => {
    const files = { ".claude/rules/c#.md": "## Build\n\nMake.\n" };
    expect(after(move({ text: [`.claude/rules/c#.md${part}`] }), files)["docs/new.md"]).toBe("## Build\n\nMake.\n");
  });

  test("a deep heading does not come under the last section of a page", () => {
    const files = { "CLAUDE.md": "# App\n\nHi.\n\n### Build\n\nMake.\n", "docs/new.md": "## On Windows\n\nWait.\n" };
    expect(after(move(), files)["docs/new.md"]).toBe("## On Windows\n\nWait.\n\n## CLAUDE.md\n\n### Build\n\nMake.\n");
  });

  test("a page that has another footnote of that name is refused, by its name", () => {
    const files = { "CLAUDE.md": "## Build\n\nMake.[^1]\n\n[^1]: GNU\n", "docs/new.md": "Hi.[^1]\n\n[^1]: Hello\n" };
    expect(faultsOf({ schemaVersion: 1, steps: [move()] }, files)[0].reason).toContain("docs/new.md would define [^1]");
  });

  test("each folder whose text moves gets a pointer", () => {
    const files = { "CLAUDE.md": "## Build\n\nMake.\n", "web/CLAUDE.md": "## React\n\nHooks.\n" };
    const result = after(move({ text: ["web/CLAUDE.md#react", "CLAUDE.md#build"] }), files, { cwd: `${ROOT}/web` });
    expect(result["CLAUDE.md"]).toContain("(docs/new.md)");
    expect(result["web/CLAUDE.md"]).toContain("(../docs/new.md)");
  });

  test("new words without a heading keep the old one, and an item stays an item", () => {
    expect(after(rewrite("Run make."))["CLAUDE.md"]).toContain("## Build\n\nRun make.\n\n## React");
    expect(after(rewrite("## Make\n\nRun it."))["CLAUDE.md"]).not.toContain("## Build");
    const step = { do: "rewrite", text: ["CLAUDE.md:2"], with: "Test" };
    expect(after(step, { "CLAUDE.md": "1. Build\n2. Run all tests\n3. Ship\n" })["CLAUDE.md"]).toBe(
      "1. Build\n2. Test\n3. Ship\n",
    );
  });

  test("`when` adds no cell to a table", () => {
    const files = { ...FILES, "CLAUDE.md": "| Read |\n|---|\n| @README.md |\n" };
    expect(after({ do: "unload", file: "README.md", when: "a | b" }, files)["CLAUDE.md"]).toContain("(a \\| b) |");
  });

  test.each([
    ["app/[id]/**", "app/[[]id]/**"],
    ["app\\*.ts", "app/*.ts"],
    ["app", "app/**"],
    ["lib/", "lib/**"],
    ["Makefile", "Makefile"],
    ["**/*.[jt]s", "**/*.[jt]s"],
    ["[jt]s/**", "[jt]s/**"],
  ])("scope writes %s as %s", (typed, written) => {
    const files = { ...FILES, "app/[id]/page.tsx": "", Makefile: "" };
    expect(after(scope({ paths: [typed] }), files)[".claude/rules/react.md"]).toContain(`paths: ["${written}"]`);
  });

  test("a subfolder's text is not scoped to a folder outside it", () => {
    const files = { "web/CLAUDE.md": "## React\n\nHooks.\n", "lib/a.ts": "" };
    const step = scope({ text: ["web/CLAUDE.md#react"], paths: ["lib/**"] });
    expect(() => planned([step], files, { cwd: `${ROOT}/web` })).toThrow("lib/** is not within web");
  });
});

describe("a bad plan", () => {
  const RISKY = {
    ...FILES,
    ".gitignore": "tmp/\n",
    out: { target: HOME },
    "docs/hook.md": { target: "../.git/HEAD" },
    "~/.claude/CLAUDE.md": "Mine.",
    "CLAUDE.local.md": "Mine.",
    "links.md": "[x](CLAUDE.md#style)\n",
    "secret.txt": "key",
  };

  test.each([
    [{ do: "run" }, '"do" must be unload, move'],
    ["move", "A step must be an object"],
    [move({ to: undefined }), '"to" is missing'],
    [move({ frontmatter: {} }), '"frontmatter" is not a key'],
    [move({ text: "CLAUDE.md#build" }), "must be a list"],
    [move({ text: ["CLAUDE.md#biuld"] }), "Did you mean #build?"],
    [move({ text: ["CLAUDE.md:8-9"] }), "only a part of the block at CLAUDE.md:7-16"],
    [move({ text: ["CLAUDE.md:900-901"] }), "has lines 1-"],
    [move({ text: ["secret.txt"] }), "not a file of the project that an agent loads"],
    [move({ text: ["~/.claude/CLAUDE.md"] }), "not a file of the project"],
    [move({ text: ["CLAUDE.local.md"] }), "not a file of the project"],
    [move({ to: "../x.md" }), "outside the project"],
    [move({ to: "/etc/x.md" }), "outside the project"],
    [move({ to: "out/x.md" }), "outside the project"],
    [move({ to: ".GIT/hooks/x.md" }), "outside the project"],
    [move({ to: "docs/hook.md" }), "outside the project"],
    [move({ to: ".claude/settings.json" }), "is not Markdown"],
    [move({ to: "tmp/x.md" }), "Git ignores"],
    [move({ to: "docs/BUILD.md" }), "letter case"],
    [move({ to: "README.md" }), "is itself loaded on every request"],
    [move({ to: ".claude/rules/x.md" }), "would load .claude/rules/x.md on every request"],
    [move({ to: ".claude/commands/x.md" }), "for a command"],
    [move({ when: "see @secret.txt" }), "would import"],
    [move({ when: "a\n@secret.txt" }), "must be one line"],
    [move({ when: "a\u202eb" }), "control character"],
    [move({ when: "x".repeat(1001) }), "past the limit of 1,000 characters"],
    [rewrite("@secret.txt"), "would import"],
    [rewrite("Run !`make`."), "may run as a command"],
    [rewrite("```"), "would not read as it does"],
    [rewrite("<!--"), "would not read as it does"],
    [rewrite("See [it](gone.md)."), "would lead nowhere"],
    [{ ...rewrite("---\nhooks: x\n---"), text: ["CLAUDE.md:1"] }, "frontmatter"],
    [{ ...rewrite(""), text: ["CLAUDE.md#style"] }, "links.md:1 links to CLAUDE.md#style"],
    [{ ...rewrite(""), text: ["CLAUDE.md:3"] }, "would have no way to README.md"],
    [scope({ name: "../x" }), "must be a short name"],
    [scope({ paths: ["**"] }), "Give a narrower glob"],
    [scope({ paths: ['a"]\nhooks: x'] }), "must be one line"],
    [scope({ paths: ["../**"] }), "is no glob from the project's root"],
    [{ do: "skill", text: ["CLAUDE.md#build"], name: "deploy", when: "x" }, "is named deploy already"],
    [{ do: "unload", file: "CLAUDE.md" }, "there is no import to take out"],
    [{ do: "describe", file: "CLAUDE.md", with: "x" }, "No agent is sent a description"],
  ])("with the step %j is refused", (step, reason) => {
    expect(faultsOf({ schemaVersion: 1, steps: [step] }, RISKY)).toEqual([
      { step: 1, reason: expect.stringContaining(reason) },
    ]);
  });

  test("gets a reason for each bad step at once", () => {
    const steps = [move(), { do: "run" }, move({ to: "docs/other.md" }), scope(), move({ text: ["x.md"] })];
    expect(faultsOf({ schemaVersion: 1, steps }).map(({ step }) => step)).toEqual([2, 3, 5]);
  });

  test.each([
    [null, "The plan must be an object"],
    [{ schemaVersion: 2, steps: [] }, '"schemaVersion" must be 1'],
    [{ schemaVersion: 1, steps: Array(201).fill(move()) }, "past the limit of 200 steps"],
  ])("that is no plan is refused (%#)", (plan, reason) => {
    expect(faultsOf(plan)).toEqual([{ reason: expect.stringContaining(reason) }]);
  });
});

test("a saved plan is refused once its files change, but not for their line ends or for other files", () => {
  const { plan } = planned([move()]);
  const saved = (text) => ({ ...FILES, "CLAUDE.md": text, "other.md": "New." });
  expect(faultsOf(plan, saved(FILES["CLAUDE.md"].replaceAll("\n", "\r\n")))).toEqual([]);
  expect(faultsOf(plan, saved(`Hi.\n${FILES["CLAUDE.md"]}`))).toEqual([
    { reason: expect.stringMatching(/^CLAUDE\.md has changed/) },
  ]);
});

describe("a plan is found", () => {
  const JSON_PLAN = '{ "schemaVersion": 1, "steps": [] }';

  test.each([
    ["with comments and a trailing comma", '// Mine\n{ "schemaVersion": 1, "steps": [], }'],
    ["in a fence, between words", `Here {is} my plan:\n\n\`\`\`json\n${JSON_PLAN}\n\`\`\`\nIt saves {much}.`],
    ["after a draft", `Maybe { "schemaVersion": 1, "steps": [1] }. No:\n${JSON_PLAN}`],
  ])("%s", (_, text) => {
    expect(planIn(text)).toEqual({ schemaVersion: 1, steps: [] });
  });

  test.each([
    ["I cannot help.", "It holds no JSON"],
    ['{ "schemaVersion": 1,\n"steps": [{ "do": ', "Line 2"],
    [" ".repeat(2 ** 20 + 1), "past the limit of 1 MiB"],
  ])("or the cause is named (%#)", (text, reason) => {
    expect(() => planIn(text)).toThrow(reason);
  });
});
