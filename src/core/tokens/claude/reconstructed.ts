import { cachedByChunk } from "../chunk-cache";
import { markUp, markUpOpening } from "./markup";
import { normalize, withoutFinalNewlines } from "./normalize";
import { fewestPieces } from "./tiling";
import type { ClaudeVocabulary } from "./vocabulary";

/** Tells the chunk that opens a message from the same words further in. Normalised text holds no such character. */
const OPENING = "\x02";

/** Counts a text as one whole message, without the frame that the API puts around every message. */
export function reconstructedCount(vocabulary: ClaudeVocabulary): (text: string) => number {
  const { foldsQuotes, capsFrom } = vocabulary;
  const count = cachedByChunk((chunk) =>
    fewestPieces(
      chunk.startsWith(OPENING) ? markUpOpening(chunk.slice(1), capsFrom) : markUp(chunk, capsFrom),
      vocabulary,
    ),
  );
  return (text) => {
    // Normalising comes before cutting, since it can leave a line blank.
    const message = withoutFinalNewlines(normalize(text, foldsQuotes));
    return message === "" ? 0 : count(OPENING + message);
  };
}
