// What happens to a file's text. The same text goes in each client's own file name.
import { ALL, DESCRIBED, each, mark, probe, ruler } from "./kit.mjs";

const main = (text) => ({ "CLAUDE.md": text, "AGENTS.md": text, "GEMINI.md": text });

probe(
  "transform",
  each(ALL),
  main(
    `---\ntitle: ${mark("frontmatter")}\n---\n\n\n${mark("body")}  \n\n<!-- ${mark("block-comment")} -->\n\n<!--\n${mark("multiline-comment")}\n\nmore\n-->\nafter\n\ntext <!-- ${mark("inline-comment")} --> text\n\n<!-- ${mark("leading-comment")} --> ${mark("after-comment")}\n\n- item\n  <!-- ${mark("list-comment")} -->\n\n> <!-- ${mark("quote-comment")} -->\n\n<div>\n<!-- ${mark("div-comment")} -->\n</div>\n\n\`\`\`\n<!-- ${mark("fenced-comment")} -->\n\`\`\`\n\n[ref]: /${mark("link-def")}\n\n\ttab & <b>\n\n<!-- ${mark("unclosed-comment")}\n\n\n`,
  ),
);

probe(
  "bom-crlf",
  { ...each(ALL), ...DESCRIBED },
  main(`\ufeff${mark("first")}\r\nline\r\n\r\n@imp.md\r\n${mark("last")}\r\n`),
  {
    "imp.md": `${mark("imp")}\r\n<!-- c -->\r\nx\r\ny\r\n`,
    ".claude/rules/scoped.md": `\ufeff---\r\npaths: src/**\r\n---\r\n${mark("bom-scoped-rule")}\r\n`,
    ".claude/rules/plain.md": `\ufeff---\r\na: ${mark("bom-frontmatter")}\r\n---\r\n${mark("bom-plain-rule")}\r\nx\r\n`,
  },
  Object.fromEntries(
    [".claude", ".agents"].map((folder) => [
      `${folder}/skills/b${folder.slice(1)}/SKILL.md`,
      `\ufeff---\r\nname: b${folder.slice(1)}\r\ndescription: ${mark(`bom-skill-${folder.slice(1)}`)}\r\n---\r\nbody\r\n`,
    ]),
  ),
);

probe("utf16", each(ALL), main(Buffer.from(`\ufeff${mark("utf16")}\n`, "utf16le")));

probe("big", each(ALL), main(`${mark("start")}\n${ruler(120000).replace(/(.{99}) /g, "$1\n")}${mark("end")}\n`));
