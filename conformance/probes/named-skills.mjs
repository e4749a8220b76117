// For the agents that list a skill by its name alone.
import { mark, range } from "./kit.mjs";

/** The same skills with a marker for each name. */
export const named = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([file, text]) => [
      file,
      text.replace(/^name: \.?((?!mk-).*)/m, (_, name) => `name: ${mark(`${name}-name`)}`),
    ]),
  );

/** What `make` gives for the names s0001 and up. */
export const numbered = (count, make) =>
  Object.assign({}, ...range(count).map((number) => make(`s${String(number).padStart(4, "0")}`)));
