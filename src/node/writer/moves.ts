// Which text goes from which file to which. It is read from the texts, so it holds for any plan, and for its undo.

/** One write. Null stands for no file. */
export interface Write {
  readonly path: string;
  readonly from: string | null;
  readonly to: string | null;
  /** Each write of it is a step to undo, so it is written only once. */
  readonly isInEditor?: boolean;
}

interface Move<File extends Write> {
  readonly source: File;
  readonly destination: File;
}

/** Its words alone. A move changes a heading's level and a link's target, and a duplicate may be wrapped elsewhere. */
export function bareWords(text: string): string {
  const words = text.replace(/\]\([^()\s]*\)/g, " ").match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join(" ").toLowerCase() ?? "";
}

/** The words of each line that `text` has and `other` does not. */
export function linesOnlyIn(text: string | null, other: string | null): string[] {
  const linesOf = (whole: string | null): string[] => whole?.split("\n").map(bareWords) ?? [];
  const known = new Set(["", ...linesOf(other)]);
  return linesOf(text).filter((line) => !known.has(line));
}

export function movesAmong<File extends Write>(files: readonly File[]): Move<File>[] {
  const arrivals = files.map((file) => ({ destination: file, lines: new Set(linesOnlyIn(file.to, file.from)) }));
  return files.flatMap((source) => {
    const leaving = linesOnlyIn(source.from, source.to);
    return arrivals.flatMap(({ destination, lines }) =>
      leaving.some((line) => lines.has(line)) ? { source, destination } : [],
    );
  });
}

/** An order in which the writes can be stopped anywhere: text is then in two files, and never in none. */
export function inSafeOrder(writes: readonly Write[]): Write[] {
  const rank = ({ from, to }: Write): number => Number(to === null) - Number(from === null);
  const growth = ({ from, to }: Write): number => (to?.length ?? 0) - (from?.length ?? 0);
  let waiting = writes.toSorted((a, b) => rank(a) - rank(b) || growth(b) - growth(a));
  let moves = movesAmong(waiting);
  const ordered: Write[] = [];
  const soFar = new Map<Write, string>();
  for (;;) {
    const free = waiting.find((write) => !moves.some(({ source }) => source === write));
    const next = free ?? (moves.find(({ destination }) => !destination.isInEditor) ?? moves[0])?.destination;
    if (!next) return ordered;
    if (free) {
      ordered.push({ ...next, from: soFar.get(next) ?? next.from });
      waiting = waiting.filter((write) => write !== next);
    } else {
      // Files that trade text each wait for the other, so one of them holds both of its texts for a moment.
      const both = `${next.from ?? ""}\n${next.to ?? ""}`;
      ordered.push({ ...next, to: both });
      soFar.set(next, both);
    }
    moves = moves.filter(({ destination }) => destination !== next);
  }
}
