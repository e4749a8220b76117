const WORDING = "This sentence stands in for the agent's own wording here, which has about the same length. ";

/** Text that weighs about what `characters` of a vendor's prose do. The prose itself is theirs and is not kept here. */
export function standIn(characters: number): string {
  const cut = WORDING.repeat(Math.ceil(characters / WORDING.length)).slice(0, characters);
  return cut.replace(/,? [\w',]*$/, (unfinished) => ".".repeat(unfinished.length));
}

/** Each stand-in in `text` becomes what `placeholder` makes of its length. */
export function replaceStandIns(text: string, placeholder: (characters: number) => string): string {
  let [done, end] = ["", 0];
  for (const { index: start } of text.matchAll(/This sentence stands in[ .]/g)) {
    if (start < end) continue;
    done += text.slice(end, start);
    end = start;
    while (text[end] === WORDING[(end - start) % WORDING.length]) end++;
    while (text[end] === ".") end++;
    done += placeholder(end - start);
  }
  return done + text.slice(end);
}
