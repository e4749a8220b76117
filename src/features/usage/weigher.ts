import type { Piece, Weigher } from "../../agents/logs/thread";
import type { Auditor } from "../../audit/auditor";
import { attempted } from "../../base/errors";
import { cachedByText } from "../../base/text/recent";
import { resolveModel } from "../../models/catalog";
import type { Model } from "../../models/model";
import type { TokenizerId } from "../../tokens/counter";

const CACHED_CHARACTERS = 2_000_000;
const CACHED_LISTINGS = 100;

/** For logs of which only the uses are wanted. */
export const NO_WEIGHER: Weigher = { piece: () => ({ kind: "client", name: "", tokens: 0 }), listing: () => [] };

export type Models = (id: string | undefined) => Model | undefined;

/** The models that logs name. Undefined for an unknown one, which is never guessed at. */
export function modelsOf(auditor: Pick<Auditor, "choices">): Models {
  const { ownModels } = auditor.choices();
  const known = new Map<string, Model | undefined>();
  return (id = "") => {
    if (!known.has(id))
      known.set(
        id,
        attempted(() => resolveModel(id, ownModels)),
      );
    return known.get(id);
  };
}

/** Counts a log's text in the tokens of its model. Most sessions start with the same texts, so each is counted once. */
export function weigherOf(auditor: Pick<Auditor, "choices" | "machine">): (model?: string) => Weigher {
  const models = modelsOf(auditor);
  const { counters } = auditor.machine;
  const claudeCounter = auditor.choices().shared("claudeCounter");
  const weighers = new Map<TokenizerId, Weigher>();

  function weigherWith(tokenizer: TokenizerId): Weigher {
    const counted = cachedByText((text): { tokens: number; piece?: Piece } => {
      const counter = attempted(() => counters.get(tokenizer, claudeCounter)) ?? counters.get("unknown");
      return { tokens: counter.count(text) };
    }, CACHED_CHARACTERS);
    const piece: Weigher["piece"] = (kind, name, text) => {
      const known = counted(text);
      if (known.piece?.kind === kind && known.piece.name === name) return known.piece;
      // A name that was cut out of a text would keep all of that text in memory.
      return (known.piece = { kind, name: structuredClone(name), tokens: known.tokens });
    };
    // By length, since comparing two long texts is many times faster than hashing one.
    const listings = new Map<number, { text: string; key: string; pieces: readonly Piece[] }>();
    const listing: Weigher["listing"] = (text, key, split) => {
      const known = listings.get(text.length);
      if (known?.key === key && known.text === text) return known.pieces;
      if (listings.size >= CACHED_LISTINGS) listings.clear();
      const pieces = split().map((part) => piece(...part));
      listings.set(text.length, { text, key, pieces });
      return pieces;
    };
    return { piece, listing };
  }

  return (id) => {
    const tokenizer = models(id)?.tokenizer ?? "unknown";
    const weigher = weighers.get(tokenizer) ?? weigherWith(tokenizer);
    weighers.set(tokenizer, weigher);
    return weigher;
  };
}
