/** A position is the fraction of its key, in steps of this. Ranks are under 2^24, so a double holds both exactly. */
const POSITIONS = 2 ** 28;

/** A binary min-heap of possible merges: lowest rank first, then leftmost. One number a merge, so nothing is allocated. */
export class MergeQueue {
  size = 0;
  private readonly keys: Float64Array;

  constructor(capacity: number) {
    this.keys = new Float64Array(capacity);
  }

  get firstRank(): number {
    return (this.keys[0] ?? 0) | 0;
  }

  get firstPosition(): number {
    return (((this.keys[0] ?? 0) - this.firstRank) * POSITIONS) | 0;
  }

  add(rank: number, position: number): void {
    const { keys } = this;
    const key = rank + position / POSITIONS;
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      const above = keys[parent] ?? 0;
      if (above <= key) break;
      keys[at] = above;
      at = parent;
    }
    keys[at] = key;
  }

  removeFirst(): void {
    const { keys } = this;
    const size = --this.size;
    const key = keys[size] ?? 0;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && (keys[child + 1] ?? 0) < (keys[child] ?? 0)) child++;
      const below = keys[child] ?? 0;
      if (key <= below) break;
      keys[at] = below;
      at = child;
    }
    keys[at] = key;
  }
}
