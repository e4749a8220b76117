import fc from "fast-check";
import { randomText } from "../random-text";

/** The versions of a document of many chunks, as text is typed into it and deleted from it. */
export function editedDocument(): fc.Arbitrary<string[]> {
  const document = fc.array(randomText(["\x02", "\n\x01\n"], 12), { minLength: 60, maxLength: 120 });
  const edit = fc.record({ at: fc.nat(), deleted: fc.nat(30), typed: randomText([], 2) });
  return fc.tuple(document, fc.array(edit, { minLength: 1, maxLength: 6 })).map(([lines, edits]) => {
    let text = lines.join("\n");
    const versions = [text];
    for (const { at, deleted, typed } of edits) {
      const start = at % text.length;
      text = text.slice(0, start) + typed + text.slice(start + deleted);
      versions.push(text);
    }
    return versions;
  });
}
