import { nameOf } from "../../../files/paths";
import { wholeOf, type Document } from "../../../base/text/document";
import { frontmatterOf } from "../../../base/text/frontmatter";
import { wholeLines, withLineEndsOf, type Replacement } from "../../../base/text/edits";
import { isEditable, hasKeptSection } from "../../markdown/protected";
import type { Draft, Proposal, Subject } from "../proposal";
import { linesOf } from "../../../base/text/ranges";

/** A rule that is always loaded is scoped where it is, by its frontmatter. */
export function ruleProposals({ loads, realPath, path }: Subject): Proposal[] {
  return loads.flatMap(({ measurement, row, document, scope }): Proposal | [] => {
    const syntax = measurement.agent.authoring?.scopedRule;
    if (!syntax || row.entry.kind !== "rule" || row.entry.tier !== "always" || !isEditable(document)) return [];
    if (hasKeptSection(document)) return [];
    const draft = (globs: readonly string[]): Draft => ({
      action: `Scope ${nameOf(row.path)} to paths`,
      change: { changed: { path: realPath, document, replacements: withFields(document, syntax.frontmatter(globs)) } },
      scope,
      reachedBy: { file: realPath },
    });
    const id = `scope-rule:${path}:${syntax.folder}`;
    return { id, kind: "scope-rule", ...linesOf(document, wholeOf(document)), draft };
  });
}

/** Sets the fields that `lines` give. Other fields and comments stay. */
function withFields(document: Document, lines: readonly string[]): Replacement[] {
  const { text } = document;
  const { end, spans } = frontmatterOf(document);
  const fields = `${lines.join("\n")}\n`;
  if (end === 0) return [{ start: 0, end: 0, text: withLineEndsOf(document, `---\n${fields}---\n\n`) }];

  const outdated = [...spans].filter(([key]) => lines.some((line) => line.startsWith(`${key}:`)));
  const closing = wholeLines(text, { start: end - 1, end }).start;
  const removals = outdated.map(([, span]) => {
    const comments = text.slice(span.start, span.end).match(/^[ \t]*#.*\r?\n/gm) ?? [];
    return { ...span, text: comments.join("") };
  });
  return [...removals, { start: closing, end: closing, text: withLineEndsOf(document, fields) }];
}
