// Apart from workspace.ts, so that an editor test does not load the whole engine for it.

/** Prose of exactly this many bytes, in lines of 80. No two lines are alike, here or under another seed. */
export function filler(bytes, seed = bytes) {
  const words = "the a build test code review file change keep run name small clear every before after with from".split(
    " ",
  );
  let state = seed + 1;
  const word = () => words[(state = (state * 48271) % 2147483647) % words.length];
  const line = () => `${Array.from({ length: 40 }, word).join(" ").slice(0, 78)}.\n`;
  return Array.from({ length: Math.ceil(bytes / 80) }, line)
    .join("")
    .slice(0, bytes);
}
