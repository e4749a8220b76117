/** A Markdown parser's token takes a hundred times the memory of a short line. */
const MOST_LINES = 100_000;

/** Where the text that is lexed ends. What is past the limit of 100,000 lines stands as one block of code. */
export function lexedEnd(text: string): number {
  if (text.length <= MOST_LINES) return text.length;
  const lineEnd = /\r\n?|\n/g;
  for (let lines = 0; lines < MOST_LINES; lines++) if (!lineEnd.test(text)) return text.length;
  return lineEnd.lastIndex;
}
