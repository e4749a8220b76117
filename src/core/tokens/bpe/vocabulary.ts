import { TokenBudgetError } from "../../errors";

/*
 * A packed vocabulary is read in place as typed arrays, so loading parses next to nothing:
 *
 *   header   five uint32: MAGIC, then the size of each section
 *   slots    uint24, an open-addressed hash table of rank + 1; when absent it is built on load
 *   lengths  uint8, one a token, in order of rank
 *   bytes    the tokens end to end
 *   added    a JSON array of the tokens that are matched whole, before any merging
 *
 * Numbers are little-endian, like every platform that VS Code runs on.
 */
const MAGIC = 0x32_56_42_54; // "TBV2"
const HEADER_BYTES = 20;
const SLOT_BYTES = 3;

export const NO_RANK = -1;

/** Finds a token's rank from its bytes, without making a string. */
export class Vocabulary {
  readonly added: ReadonlySet<string>;
  private readonly slots: Uint8Array;
  private readonly mask: number;
  private readonly offsets: Int32Array;
  private readonly bytes: Uint8Array;

  constructor(packed: Uint8Array) {
    const { slots, lengths, bytes, added } = sectionsOf(packed);
    this.bytes = bytes;
    this.offsets = offsetsOf(lengths);
    this.slots = slots.length > 0 ? slots : hashTableOf(bytes, this.offsets);
    this.mask = this.slots.length / SLOT_BYTES - 1;
    this.added = new Set(JSON.parse(new TextDecoder().decode(added)) as string[]);
  }

  /** The rank of `text[start..end)`, or NO_RANK. */
  rank(text: Uint8Array, start: number, end: number): number {
    const { slots, mask, offsets, bytes } = this;
    const length = end - start;
    for (let slot = hashOf(text, start, end) & mask; ; slot = (slot + 1) & mask) {
      const rank = rankIn(slots, slot);
      if (rank === NO_RANK) return NO_RANK;
      const offset = offsets[rank] ?? 0;
      if ((offsets[rank + 1] ?? 0) - offset !== length) continue;
      let same = 0;
      while (same < length && bytes[offset + same] === text[start + same]) same++;
      if (same === length) return rank;
    }
  }
}

export interface VocabularyContent {
  /** In order of rank: of two possible merges, the one that makes the earlier token wins. */
  readonly tokens: readonly Uint8Array[];
  readonly added?: readonly string[];
  /** Stores the hash table, which saves building it on load and does not compress. */
  readonly indexed?: boolean;
}

export function packVocabulary({ tokens, added = [], indexed = false }: VocabularyContent): Uint8Array {
  if (tokens.some((token) => token.length > 255)) throw new RangeError("A token is longer than 255 bytes.");
  const lengths = Uint8Array.from(tokens, (token) => token.length);
  const bytes = concat(tokens);
  const slots = indexed ? hashTableOf(bytes, offsetsOf(lengths)) : new Uint8Array();
  const json = new TextEncoder().encode(JSON.stringify(added));
  const header = Uint32Array.of(MAGIC, slots.length, lengths.length, bytes.length, json.length);
  return concat([new Uint8Array(header.buffer), slots, lengths, bytes, json]);
}

/** FNV-1a, with the high bits folded in because tables index by the low ones. */
export function hashOf(text: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (text[at] ?? 0), 0x01000193);
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}

interface Sections {
  readonly slots: Uint8Array;
  readonly lengths: Uint8Array;
  readonly bytes: Uint8Array;
  readonly added: Uint8Array;
}

function sectionsOf(packed: Uint8Array): Sections {
  const { buffer, byteOffset, length } = packed;
  const header = length < HEADER_BYTES ? [] : new Uint32Array(buffer.slice(byteOffset, byteOffset + HEADER_BYTES));
  const [magic, slots = 0, tokens = 0, bytes = 0, added = 0] = header;
  if (magic !== MAGIC || length !== HEADER_BYTES + slots + tokens + bytes + added) {
    throw new TokenBudgetError("A vocabulary file is damaged. Reinstall Token Budget.");
  }
  const slotsAt = byteOffset + HEADER_BYTES;
  const lengthsAt = slotsAt + slots;
  return {
    slots: new Uint8Array(buffer, slotsAt, slots),
    lengths: new Uint8Array(buffer, lengthsAt, tokens),
    bytes: new Uint8Array(buffer, lengthsAt + tokens, bytes),
    added: new Uint8Array(buffer, lengthsAt + tokens + bytes, added),
  };
}

function offsetsOf(lengths: Uint8Array): Int32Array {
  const offsets = new Int32Array(lengths.length + 1);
  for (let rank = 0, offset = 0; rank < lengths.length; rank++) offsets[rank + 1] = offset += lengths[rank] ?? 0;
  return offsets;
}

/** At most half full, so probes are short. Common tokens go in first and so are found at the first probe. */
function hashTableOf(bytes: Uint8Array, offsets: Int32Array): Uint8Array {
  const tokens = offsets.length - 1;
  const mask = (2 << Math.ceil(Math.log2(tokens + 1))) - 1;
  const slots = new Uint8Array(SLOT_BYTES * (mask + 1));
  for (let rank = 0; rank < tokens; rank++) {
    let slot = hashOf(bytes, offsets[rank] ?? 0, offsets[rank + 1] ?? 0) & mask;
    while (rankIn(slots, slot) !== NO_RANK) slot = (slot + 1) & mask;
    for (let byte = 0; byte < SLOT_BYTES; byte++) slots[SLOT_BYTES * slot + byte] = (rank + 1) >> (8 * byte);
  }
  return slots;
}

function rankIn(slots: Uint8Array, slot: number): number {
  const at = SLOT_BYTES * slot;
  return ((slots[at] ?? 0) | ((slots[at + 1] ?? 0) << 8) | ((slots[at + 2] ?? 0) << 16)) - 1;
}

function concat(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
