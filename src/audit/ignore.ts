// Findings that the user has silenced, by `ignore` in the config or by a comment in the file.
import { exclusionTest } from "../agents/named-paths";
import { attempted } from "../base/errors";
import { step } from "../base/memo";
import { derivedOnce, documentOf, lineAt } from "../base/text/document";
import { frontmatterOf } from "../base/text/frontmatter";
import { Choices } from "../config/choices";
import { DEFAULT_SEVERITIES } from "../config/finding-codes";
import type { Config } from "../config/schema";
import { LIMITS } from "../files/files";
import { absolutePath } from "../files/paths";
import { checkoutView } from "../files/views";
import { judge, type Observation } from "./findings";
import { ONLY, optionsOf, workspaceOf, type AuditMemo } from "./inputs";
import type { Measurement } from "./measurement";
import type { Finding } from "./report";

/** Codes are parted by commas or spaces. A reason may follow a colon or two dashes. */
const COMMENT = /(?<!`)<!--\s*token-budget:\s*ignore((?:[ ,]+[a-z][a-z-]*[a-z]){1,20}).{0,500}?-->/g;
const BLANKS_AND_COMMENTS = /(?:[\s>]|<!--.{0,600}?-->)*/y;

/** What a feature has seen, as the findings of a report. */
export function judged(memo: AuditMemo, { severities }: Measurement, seen: readonly Observation[]): Finding[] {
  return judge(withoutIgnored(memo, seen, severities), severities);
}

export function withoutIgnored<Seen extends Observation>(
  memo: AuditMemo,
  observations: readonly Seen[],
  severities: Config["severity"] = {},
): Seen[] {
  return observations.filter((seen) => !canBeIgnored(seen, severities) || !isIgnored(memo, seen));
}

/** An error that fails a budget or `--strict` stays, since it is the reason for the exit code. */
function canBeIgnored({ code, severity: own }: Observation, severities: Config["severity"] = {}): boolean {
  if (code === "unreadable") return own !== "error";
  const isTheGate = code === "window-constrained" || (code.endsWith("-budget") && code !== "over-budget");
  return !isTheGate || (own ?? severities[code] ?? DEFAULT_SEVERITIES[code]) !== "error";
}

function isIgnored(memo: AuditMemo, { code, path, target, name, line }: Observation): boolean {
  const { root, home } = workspaceOf(memo, ONLY);
  const file = absolutePath(path, root, home);
  const isListed = entriesOf(memo, ONLY).some(
    (entry) =>
      entry.code === code &&
      (entry.name === undefined || entry.name === name) &&
      (entry.covers(file) || (target !== undefined && entry.covers(absolutePath(target, root, home)))),
  );
  return isListed || commentsAt(memo, file).some((one) => one.codes.includes(code) && one.covers(line));
}

const entriesOf = step((memo: AuditMemo, _: typeof ONLY) => {
  const workspace = workspaceOf(memo, ONLY);
  const choices = new Choices(workspace, optionsOf(memo, ONLY));
  const entries = choices.shared("ignore") ?? [];
  const base = choices.baseOf("ignore");
  return entries.map(({ code, name, path }) => {
    if (path === undefined) return { code, name, covers: () => true };
    const matches = exclusionTest({ patterns: [path], base }, workspace.home);
    // "[id]" is common in a folder's name, so a path is also taken as it stands.
    const named = absolutePath(path, base, workspace.home);
    return { code, name, covers: (file: string) => file === named || matches(file) };
  });
});

function commentsAt(memo: AuditMemo, path: string): ReturnType<typeof commentsIn> {
  const { resolve, content } = checkoutView(memo, workspaceOf(memo, ONLY).root);
  const found = attempted(() => resolve(path));
  if (found?.realPath === undefined || found.stat.kind !== "file" || found.stat.size > LIMITS.fileBytes) return [];
  const { realPath } = found;
  return attempted(() => commentsIn(documentOf(content(realPath, "saved"), path, realPath))) ?? [];
}

/**
 * Each is for the next line that has text. Nothing can stand above line 1 or in frontmatter, so one that opens the body
 * is for those lines too.
 */
export const commentsIn = derivedOnce((document) => {
  const { text } = document;
  const nextText = (from: number): number => {
    BLANKS_AND_COMMENTS.lastIndex = from;
    return from + (BLANKS_AND_COMMENTS.exec(text)?.[0].length ?? 0);
  };
  if (!text.includes("token-budget:")) return [];
  const firstText = nextText(frontmatterOf(document).end);
  let next = 0;
  return [...text.matchAll(COMMENT)].map(({ 0: comment, 1: codes = "", index }) => {
    if (index >= next) next = nextText(index + comment.length);
    const last = lineAt(document, next);
    const first = index < firstText ? 1 : last;
    return {
      start: index,
      codes: codes.split(/[ ,]+/).filter(Boolean),
      covers: (line: number) => first <= line && line <= last,
    };
  });
});
