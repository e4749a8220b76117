export interface Options {
  /** The folder of third-party data. Without it, suites measure on generated input. */
  readonly data: string | undefined;
  /** How many times each measurement is taken. */
  readonly rounds: number;
}

export interface Row {
  readonly measure: string;
  readonly result: string;
  /** A row without one is only for information. */
  readonly target?: { readonly text: string; readonly met: boolean };
}

/** Yields each row as soon as it is measured. */
export type Suite = (options: Options) => AsyncIterable<Row> | Iterable<Row>;

export function atLeast(value: number, least: number, unit = "×"): Row["target"] {
  return { text: `at least ${least}${unit}`, met: value >= least };
}

export function atMost(value: number, most: number, unit = "×"): Row["target"] {
  return { text: `at most ${most}${unit}`, met: value <= most };
}

/** Three significant digits, which is more than a timing deserves. */
export function figure(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString("en-US");
}
