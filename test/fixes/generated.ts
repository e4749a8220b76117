// Workspaces of generated Markdown, and plans for any workspace.
import Slugger from "github-slugger";
import fc from "fast-check";
import { filler } from "../support/workspace";
import { tokensOf } from "./judge";

// Few seeds, so that files share blocks. The first word tells a block from those of other seeds.
const lines = fc
  .tuple(fc.constantFrom(240, 560, 1200), fc.integer({ min: 1, max: 14 }))
  .map(([bytes, seed]) => `Seed${seed} ${filler(bytes, seed)}`.trimEnd().split("\n"));
const address = fc.constantFrom(
  ...["#testing", "#api", "#api-1", "#spot", "#测试", "#optional-flags", "#qa", "/docs/guide.md#api", "/AGENTS.md#api"],
  ...["src/api/a.ts", "./README.md", "../up.md", "<my pics/a.png>", "https://example.com/a#api"],
);
const block = fc.oneof(
  { weight: 2, arbitrary: lines },
  lines.map((own) => ["Never skip these:", "", ...own.map((line) => `- ${line}`)]),
  lines.map((own) => own.map((line, at) => `${at + 1}. ${line}`)),
  lines.map((own) => ["```sh", "# not a heading", "run[it](now)", ...own, "```"]),
  lines.map((own) => [
    "- Call it so:",
    "",
    "      handlers[name](event)",
    '      <script src="app.js">',
    `- ${own[0]}`,
  ]),
  lines.map((own) => ["| Name |", "|---|", "| [cell](src/api/a.ts) |", ...own.map((line) => `| ${line} |`)]),
  lines.map((own) => ["<!-- x:start -->", "", "## Generated", "", ...own, "<!-- x:end -->"]),
  lines.map((own) => ["<details>", "", ...own, "", '<img src="logo.png">', "", "</details>"]),
  lines.map((own) => ["```", "src/", ...own.map((_, at) => `├── part${at}.ts   # ${own[at].slice(0, 50)}`), "```"]),
  fc.constantFrom(['<a id="spot"></a>'], ["<!-- token-budget: keep -->"], ["***"]),
  fc.constantFrom(["As [the spec] says."], ["[the spec]: docs/guide.md"], ["Type `[a](b.md)`, or `` a ` b ``."]),
  address.map((to) => [`See [it](${to}).`]),
  address.map((to) => ["- A lone ` here", `- and [that](${to})`, "- and ` another"]),
  address.map((to) => [`> Quoted, ![a picture](${to})`, `> and [wrapped`, `> words](${to}).`]),
);
const section = fc.tuple(
  fc.constantFrom(
    "# Guide",
    "## Testing",
    "## 测试",
    "### API",
    "### API",
    "### _Optional_ flags",
    "### Q&amp;A",
    "Setext\n------",
  ),
  fc.array(block, { minLength: 1, maxLength: 3 }),
);
const file = (...openings) =>
  fc
    .tuple(
      fc.constantFrom("", ...openings),
      fc.array(section, { minLength: 1, maxLength: 5 }),
      fc.constantFrom("\n", "\r\n"),
      fc.constantFrom("", "", "\ufeff"),
      fc.constantFrom("\n", ""),
    )
    .map(([opening, sections, lineEnd, bom, ending]) => {
      const text = sections.flatMap(([heading, blocks]) => [heading, ...blocks.map((own) => own.join("\n"))]);
      return bom + `${opening}${text.join("\n\n")}${ending}`.replaceAll("\n", lineEnd);
    });

const files = fc.record(
  {
    "AGENTS.md": file(),
    "CLAUDE.md": fc.oneof(
      file(
        "Intro.\n\n@./AGENTS.md\n\n",
        "Intro.\n\n@./docs/guide.md\n\n",
        "## More\n\nFollow @./docs/guide.md too.\n\n",
      ),
      fc.constant({ target: "AGENTS.md" }),
    ),
    "docs/guide.md": file(),
    ".claude/rules/rule.md": file("---\nowner: us\n---\n"),
    ".token-budget.json": fc
      .constantFrom(["claude", "codex"], ["claude", "copilot-cli"], ["codex", "cursor"])
      .map((activeAgents) => JSON.stringify({ activeAgents, budget: 500 })),
    ".codex/config.toml": fc.constant("project_doc_max_bytes = 2500\n"),
    "README.md": fc.constant(
      ["api", "api-1", "spot", "optional-flags", "qa"].map((to) => `[to ${to}](AGENTS.md#${to})\n`).join("") +
        "[rule](./.claude/rules/rule.md#api)\n",
    ),
    "src/api/a.ts": fc.constant(""),
  },
  { requiredKeys: ["AGENTS.md", "docs/guide.md", "README.md", "src/api/a.ts", ".token-budget.json"] },
);

const withCopy = (some) => ({ ...some, "CLAUDE.md": some["AGENTS.md"] });
const withPastedCopy = (some) => {
  const text = some["AGENTS.md"];
  return { ...some, "CLAUDE.md": text + "\n\n@./AGENTS.md\n".replaceAll("\n", text.includes("\r") ? "\r\n" : "\n") };
};
export const workspace = fc.oneof(files, files, files.map(withPastedCopy), files.map(withCopy));

/** The slug of each heading, and the lines of each block or item, as the other parser sees them. */
export function outlineOf(text) {
  const [tokens, slugger] = [tokensOf(text), new Slugger()];
  const shown = ({ children }) =>
    children.map(({ type, content }) => (/text|code_inline/.test(type) ? content : "")).join("");
  const isBlock = ({ map, level, type }) =>
    map && (type === "list_item_open" ? level === 1 : level === 0 && !/list/.test(type));
  return {
    slugs: tokens.flatMap(({ type, level }, at) => {
      const slug = type === "heading_open" && slugger.slug(shown(tokens[at + 1]));
      return slug && level === 0 ? slug : [];
    }),
    blocks: tokens.filter(isBlock).map(({ map: [from, to] }) => [from + 1, to]),
  };
}

/** Numbers that `planFor` turns into steps. */
export const picks = fc.array(fc.tuple(fc.nat(5), fc.boolean(), fc.nat(999), fc.nat(3)), {
  minLength: 1,
  maxLength: 3,
});

export function planFor(name, text, picked) {
  const { slugs, blocks } = outlineOf(text);
  const steps = picked.map(([kind, isSection, at, more], index) => {
    const run = blocks.slice(at % blocks.length).slice(0, more + 1);
    const id = isSection && slugs.length > 0 ? `#${slugs[at % slugs.length]}` : `:${run[0]?.[0]}-${run.at(-1)?.[1]}`;
    const step = { text: [name + id], when: "when it applies" };
    if (kind === 0) return { ...step, do: "scope", name: `part-${index}`, paths: ["src/**"] };
    if (kind === 1) return { ...step, do: "skill", name: `part-${index}` };
    return { ...step, do: "move", to: ["notes.md", "a/b c/notes.md", "docs/more.md", "README.md"][kind - 2] };
  });
  return { schemaVersion: 1, steps };
}
