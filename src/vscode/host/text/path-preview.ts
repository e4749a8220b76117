import { labelledTokens, plural } from "../../../base/text/numbers";
import { printable } from "../../../base/text/printable";
import type { PathPreview } from "../../../features/paths/preview";

const FILES_NAMED = 3;

/** False for a path that would add nothing, which is nearly always a typo. */
export function isAddable({ files, isPartial }: PathPreview): boolean {
  return files.length > 0 || isPartial;
}

/** `base` names the folder that a relative path starts from. */
export function matchesInWords(preview: PathPreview, base: string): string {
  const { path, files, tokens, counterKind, isPartial, excludable, fault } = preview;
  const named = files.slice(0, FILES_NAMED).join(", ") + (files.length > FILES_NAMED ? ", …" : "");
  const matches = isAddable(preview)
    ? `Matches ${isPartial ? "at least " : ""}${plural(files.length, "file")} with ${labelledTokens(tokens, counterKind)}${named && `: ${named}`}.`
    : (fault ?? `${path} matches no text file${preview.isExcluded ? ' that "exclude" allows' : ""}.`);
  const next = isAddable(preview) ? ", which you can exclude next" : "";
  const packages = excludable.length > 0 && `That is without ${excludable.join(", ")}${next}.`;
  return printable([matches, packages, `A relative path starts from ${base}.`].filter(Boolean).join(" "));
}

export function addedInWords(previews: readonly PathPreview[], config: string): string {
  const paths = previews.map(({ path }) => path).join(", ");
  const files = plural(new Set(previews.flatMap((preview) => preview.files)).size, "file");
  const least = previews.some(({ isPartial }) => isPartial) ? "at least " : "";
  return printable(`Added ${paths} to "paths" in ${config}. "Custom paths" counts ${least}${files} from there.`);
}
