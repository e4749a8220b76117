import { linesOf } from "../../../base/text/ranges";
import { isEditable, isProtected } from "../../markdown/protected";
import { staleMentions } from "../../references/stale";
import type { Proposal, Subject } from "../proposal";

/** A path that git shows was renamed is given its new name. */
export function renameProposals({ auditor, loads, realPath, path }: Subject): Proposal[] {
  return loads.flatMap(({ measurement, row, document, scope }) =>
    staleMentions(auditor.memo, measurement).flatMap(({ file, start, end, renamedTo: text }): Proposal | [] => {
      if (file.row !== row || text === undefined || !isEditable(document) || isProtected(document, { start, end }))
        return [];
      const reference = document.text.slice(start, end);
      const change = { changed: { path: realPath, document, replacements: [{ start, end, text }] } };
      return {
        id: `rename-reference:${path}:${start}`,
        kind: "rename-reference",
        ...linesOf(document, { start, end }),
        draft: () => ({ action: `Change ${reference} to ${text}`, change, scope, reference, isCorrection: true }),
      };
    }),
  );
}
