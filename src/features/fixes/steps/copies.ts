// Projects often keep CLAUDE.md and AGENTS.md as copies of each other. Text that moves out of both is written once.
import { parentOf } from "../../../files/paths";
import { squeezed } from "../../markdown/headings";
import { sourceOf } from "../../markdown/tree";
import type { Copy, Extract } from "../draft";

/** An extract that an earlier one has all of becomes `copies` of that. */
export function withoutCopies(extracts: readonly Extract[]): Extract[] {
  const kept: (Extract & { copies: Copy[] })[] = [];
  for (const extract of extracts) {
    const original = kept.find((other) => copiesIn(extract, other));
    if (original) original.copies.push(...(copiesIn(extract, original) ?? []));
    else kept.push({ ...extract, copies: [] });
  }
  return kept;
}

function copiesIn({ source, spans }: Extract, original: Extract): Copy[] | undefined {
  // From another folder, the same relative link leads elsewhere.
  if (parentOf(source.path) !== parentOf(original.source.path)) return undefined;
  const copies: Copy[] = [];
  for (const of of original.spans) {
    const span = spans[copies.length];
    if (span && squeezed(sourceOf(source.document, span)) === squeezed(sourceOf(original.source.document, of)))
      copies.push({ source, span, of });
  }
  return copies.length === spans.length ? copies : undefined;
}
