import type { SegmentMeasure } from "./segments";

const SLOTS = 2 ** 14;
/** A slot holds a length and then that many UTF-16 units. */
const SLOT_SIZE = 16;

/**
 * Remembers the measure of short segments, each in the one slot that its hash picks. Unlike a Map it makes no string
 * for a segment that it knows, so it is faster and leaves no garbage, and its size is fixed.
 */
export function cachedBySegment(measure: (segment: string) => number): SegmentMeasure {
  const keys = new Uint16Array(SLOTS * SLOT_SIZE);
  const values = new Int32Array(SLOTS);

  return (text, start, end) => {
    const length = end - start;
    if (length >= SLOT_SIZE) return measure(text.slice(start, end));
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    const slot = hash >>> Math.clz32(SLOTS - 1);
    const key = slot * SLOT_SIZE;

    let same = 0;
    while (same < length && keys[key + 1 + same] === text.charCodeAt(start + same)) same++;
    if (same < length || keys[key] !== length) {
      values[slot] = measure(text.slice(start, end));
      keys[key] = length;
      for (; same < length; same++) keys[key + 1 + same] = text.charCodeAt(start + same);
    }
    return values[slot] ?? 0;
  };
}
