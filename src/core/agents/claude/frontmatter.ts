import { parsedOnce } from "../../text/document";
import { NO_FRONTMATTER, parseFrontmatter, type Frontmatter } from "../../text/frontmatter";

/** It starts on line 1 and ends at the next `---`, even in mid-line, with the white space after that. */
export const claudeFrontmatterOf = parsedOnce((text): Frontmatter => {
  const start = /^---\s*\n/.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf("---", start);
  if (start === undefined || end === -1) return NO_FRONTMATTER;
  return parseFrontmatter(text, { start, end }, text.length - text.slice(end + 3).trimStart().length);
});
