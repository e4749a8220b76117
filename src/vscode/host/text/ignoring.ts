// The ways to silence one finding.
import { relative } from "pathe";
import type { Finding } from "../../../audit/report";
import { CONFIG_FILE } from "../../../config/file-name";
import { isInRoot } from "../../../files/paths";

/** These are met by trimming, or by another budget. */
const ABOUT_A_LIMIT = /-budget$|^window-constrained$|^unreadable$/;

export interface IgnoreEntry {
  readonly code: string;
  readonly path: string;
  readonly name?: string;
}

export type Ignoring = { readonly title: string } & ({ readonly entry: IgnoreEntry } | { readonly comment: string });

/**
 * The config comes first, since a comment is sent to most agents. Only a comment can single out a finding without a name.
 * `textAbove` is the file up to the finding's line, and the last two are absolute paths.
 */
export function waysToIgnore(finding: Finding, textAbove: string, file: string, configFolder: string): Ignoring[] {
  const { code, name } = finding;
  if (ABOUT_A_LIMIT.test(code)) return [];
  const ways: Ignoring[] = [];
  if (isInRoot(finding.path)) {
    const entry = { code, path: relative(configFolder, file), ...(name !== undefined && { name }) };
    ways.push({ title: `Ignore ${code} for ${name ?? "this file"}, in ${CONFIG_FILE}`, entry });
  }
  const startsBlock = /(?:^|\n)(?:#.*|[ \t]*)\r?\n$/.test(textAbove.slice(-1000));
  const isInCode = (textAbove.match(/^\s*(?:```|~~~)/gm)?.length ?? 0) % 2 === 1;
  if (code === "duplicate" && startsBlock && !isInCode)
    ways.push({ title: `Ignore this ${code}, with a comment`, comment: `<!-- token-budget: ignore ${code} -->` });
  return ways;
}
