// The names and places of the files that steps write.
import { attempted } from "../../base/errors";
import { below, childOf, foldCase, foldersDownTo, isWithin, nameOf, parentOf } from "../../files/paths";
import { isMainFile } from "../markdown/headings";
import type { Context, Source } from "./context";
import { MARKDOWN_NAMES } from "./incoming-links";
import { refuse } from "./plan-error";

/** The first that git keeps is taken. "docs" comes last, since it is often published as a site. */
const REFERENCE_FOLDERS = ["agent-docs", "agent-reference", "docs/agents"] as const;
const NOT_PORTABLE = /[<>:"|?*\t\p{Cf}]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/iu;
const LONGEST_SLUG = 48;
/** Windows has no such files, and agents load these names wherever they find them. */
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d|agents?|claude|gemini|skill|readme)$/;

/** Small letters, digits and single hyphens. Undefined when the title has none. */
export function slugOf(title: string, letters: "any" | "ascii" = "any"): string | undefined {
  const plain = title.replace(/['’]/g, "").toLowerCase();
  const unaccented = plain.normalize("NFKD").replace(/(?<=[a-z])\p{M}+/gu, "");
  const words = unaccented.normalize().match(letters === "ascii" ? /[a-z\d]+/g : /[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const whole = Array.from(words.join("-").replace(/^(?:\d+-)+(?=\D)/, ""));
  const cut = whole.slice(0, LONGEST_SLUG).join("");
  const slug = whole.length > LONGEST_SLUG ? cut.replace(/-[^-]*$/, "") : cut;
  return RESERVED.test(slug) ? `${slug}-notes` : slug || undefined;
}

/**
 * A skill's name must be ASCII. For a heading in another script, the Latin terms that the text uses most stand in, and
 * failing those the heading's code points, which at least tell one skill from another.
 */
export function skillNameOf(title: string, text: string): string {
  const own = slugOf(title, "ascii");
  if (own && /[a-z]/.test(own)) return own;
  const counts = new Map<string, number>();
  for (const term of text.toLowerCase().match(/[a-z][a-z\d]{2,}/g) ?? []) counts.set(term, (counts.get(term) ?? 0) + 1);
  const terms = [...counts].sort((a, b) => b[1] - a[1]).map(([term]) => term);
  const codePoints = Array.from(title.replace(/\s/g, ""), (letter) => `u${letter.codePointAt(0)?.toString(16)}`);
  return slugOf((terms.length > 0 ? terms.slice(0, 3) : codePoints).join(" "), "ascii") ?? "section";
}

/** Where text from a file goes by default, as a real path. */
export function referenceFolderOf(context: Context, source: Source): string {
  const owner = ownerOf(context, source);
  const isKept = (name: string): boolean => !context.isIgnored(childOf(owner, `${name}/text.md`));
  // No way around the rules is sought for a file that is itself private.
  const kept = context.isIgnored(source.path) ? undefined : REFERENCE_FOLDERS.find(isKept);
  return childOf(owner, kept ?? REFERENCE_FOLDERS[0]);
}

/** The folder that a file's text is for. An agent's own folders in it have names that start with a dot. */
export function ownerOf({ root }: Context, { path, document }: Source): string {
  const folder = `/${below(root, parentOf(path))}`.replace(/\/\..*/, "");
  return folder === "" || !(isMainFile(document.path) || below(root, path).includes("/.")) ? root : root + folder;
}

/** `slug`, with a number if `folder` or one of the paths in `taken` has that name in any letter case. */
export function freeName(
  context: Context,
  folder: string,
  slug: string,
  extension: string,
  taken: readonly string[] = [],
): string {
  const names = new Set([...(realFolder(context, folder)?.names ?? []), ...taken.map(nameOf)].map(foldCase));
  let name = slug;
  for (let number = 2; names.has(foldCase(name + extension)); number++) name = `${slug}-${number}`;
  return name;
}

/** The real path of a Markdown file that a step may make or add to, and that the team will get. */
export function writablePath(context: Context, wanted: string): string {
  const { root, resolve, nameOf: shown } = context;
  const isAllowed = (path: string): boolean =>
    isWithin(root, path) && !/\/(?:\.git|git~\d|node_modules)(?:\/|$)/i.test(path.slice(root.length));
  const outside = `${shown(wanted)} is outside the project's own files. Give a path from its root, such as docs/testing.md.`;
  if (!isAllowed(wanted)) refuse(outside);
  const odd = below(root, wanted)
    .split("/")
    .find((name) => NOT_PORTABLE.test(name) || new TextEncoder().encode(name).length > 200);
  if (odd !== undefined) refuse(`Not every system can have a file named ${odd}. Give a plainer name.`);

  const folder =
    realFolder(context, parentOf(wanted)) ??
    refuse(`${shown(parentOf(wanted))} cannot be made a folder. Give another path.`);
  const found = attempted(() => resolve(wanted));
  const path = found?.realPath ?? childOf(folder.path, nameOf(wanted));
  if (!isAllowed(path)) refuse(outside);
  if (![wanted, path].every(MARKDOWN_NAMES.has))
    refuse(`${shown(path)} is not Markdown. Give a name that ends in .md.`);
  if (found ? found.stat.kind !== "file" : hasNamesake(folder.names, wanted))
    refuse(`Something else has the name ${shown(wanted)}, in this or another letter case. Give another.`);
  if (
    foldersDownTo(parentOf(path), root)
      .slice(1)
      .some((above) => attempted(() => resolve(childOf(above, ".git"))))
  )
    refuse(`${shown(path)} lies in another repository. Give a path in this one.`);
  if (/\.local\.md$/i.test(path)) refuse(`${shown(path)} is a personal file, so the team would not get the text.`);
  if (context.isIgnored(path))
    refuse(`Git ignores ${shown(path)}, so the team would not get the text. "git check-ignore -v" finds the rule.`);
  return path;
}

function hasNamesake(names: readonly string[], path: string): boolean {
  return names.some((name) => foldCase(name) === foldCase(nameOf(path)));
}

/** Undefined when something that is no folder is in the way. */
function realFolder(context: Context, folder: string): { path: string; names: string[] } | undefined {
  const found = attempted(() => context.resolve(folder));
  if (!found) {
    const parent = realFolder(context, parentOf(folder));
    return parent && !hasNamesake(parent.names, folder)
      ? { path: childOf(parent.path, nameOf(folder)), names: [] }
      : undefined;
  }
  if (found.realPath === undefined || found.stat.kind !== "folder") return undefined;
  return { path: found.realPath, names: context.files.list(found.realPath).map(({ name }) => name) };
}
