import { formatPatch, structuredPatch, type StructuredPatchHunk } from "diff";
import { mayHoldSecret } from "../../agents/mcp/secrets";
import { TokenBudgetError } from "../../base/errors";
import { withBom } from "../../files/change";
import type { FileChange } from "../../files/change";
import { below, isWithin } from "../../files/paths";

const SETTINGS_FILE = /\.(?:json[c5]?|toml|ya?ml)$/i;

/** A diff that `git apply` takes in the project's root. */
export function patchOf(files: readonly FileChange[], root: string): string {
  const patches = files.map((file) => {
    const { before, after } = file;
    if (!isWithin(root, file.path)) {
      throw new TokenBudgetError(`${file.path} is outside the project, so a patch cannot change it. Use --apply.`);
    }
    const path = below(root, file.path);
    const [from, was] = before === null ? ["/dev/null", ""] : [`a/${path}`, withBom(file, before)];
    const isSettings = before !== null && SETTINGS_FILE.test(path);
    const patch = structuredPatch(from, `b/${path}`, was, withBom(file, after), undefined, undefined, {
      context: isSettings ? 1 : 3,
    });
    const hunks = isSettings ? patch.hunks.map(withLeastContext) : patch.hunks;
    if (isSettings && hunks.some((hunk) => showsSecret(before.split("\n"), hunk))) {
      throw new TokenBudgetError(`A patch would print a line of ${path} that may hold a secret. Use --apply.`);
    }
    return formatPatch({ ...patch, hunks, isGit: true, isCreate: before === null });
  });
  return patches.join("");
}

function showsSecret(lines: readonly string[], { oldStart, oldLines }: StructuredPatchHunk): boolean {
  const shown = lines.slice(oldStart - 1, oldStart - 1 + oldLines);
  return shown.some((line, at) => mayHoldSecret(line, openersOf(line, lines.slice(0, oldStart - 1 + at))));
}

/** The lines that open the blocks around a line: those that are indented less, and a TOML table's header. */
function openersOf(line: string, above: readonly string[]): string[] {
  const depthOf = (text: string): number =>
    text.startsWith("[") ? -1 : /\S/.test(text) ? text.search(/\S/) : Infinity;
  const openers: string[] = [];
  for (const text of above.toReversed()) if (depthOf(text) < depthOf(openers[0] ?? line)) openers.unshift(text);
  return /\w/.test(line) ? openers : [];
}

/** Settings hold keys and passwords. `git apply` needs one unchanged line after a change, and then none before it. */
function withLeastContext(hunk: StructuredPatchHunk): StructuredPatchHunk {
  const { lines, oldStart, oldLines, newStart, newLines } = hunk;
  const isOnlyAppended = oldLines === 1;
  if (!lines[0]?.startsWith(" ") || isOnlyAppended) return hunk;
  return {
    lines: lines.slice(1),
    oldStart: oldStart + 1,
    oldLines: oldLines - 1,
    newStart: newStart + 1,
    newLines: newLines - 1,
  };
}
