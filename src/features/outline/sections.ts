import { isCounted } from "../../agents/entry";
import type { Measurement } from "../../audit/measurement";
import { loadedBy, type Loaded } from "../../audit/loaded";
import { linesOf, type Lines } from "../../base/text/ranges";
import type { Counter } from "../../tokens/counter";
import { headingsOf } from "../markdown/headings";
import { weightsOf } from "./weights";

/** A heading's lines end at the next heading of any depth. A wrapper has no lines, and is placed on the first. */
export interface Section extends Lines {
  /** `opening` is the text above the first heading. `wrapper` is what the agent writes: a wrapper or an index line. */
  readonly kind: "opening" | "heading" | "wrapper";
  /** Empty, and `depth` 0, unless it is a heading. */
  readonly title: string;
  readonly depth: number;
  readonly tokens: number;
}

/** Plain data. The sections do not overlap, none is empty, and they sum to `tokens`. */
export interface FileSections {
  /** Of the report's entry. */
  readonly id: string;
  readonly path: string;
  readonly scope: "project" | "user";
  readonly tokens: number;
  readonly sections: readonly Section[];
}

/** Each counted file of a report, parted at its headings. */
export function sectionsOf(measurement: Measurement): FileSections[] {
  const counted = loadedBy(measurement).filter(({ row }) => isCounted(row.entry) && row.tokens);
  return counted.map((file) => {
    const { id, path, tokens } = file.row;
    return { id, path, scope: file.scope, tokens: tokens ?? 0, sections: sectionsIn(file, measurement.counter) };
  });
}

export function sectionsIn(file: Loaded, counter: Counter): Section[] {
  const { document } = file;
  const weights = weightsOf(file, counter);
  const headings = headingsOf(document);
  const opening = linesOf(document, { start: 0, end: headings[0]?.start ?? document.text.length });
  const sections: Section[] = [
    { kind: "opening", title: "", depth: 0, ...opening, tokens: weights.opening },
    ...headings.map(({ title, depth, own }, at): Section => {
      return { kind: "heading", title, depth, ...linesOf(document, own), tokens: weights.headings[at] ?? 0 };
    }),
    { kind: "wrapper", title: "", depth: 0, line: 1, endLine: 1, tokens: weights.wrapper },
  ];
  return sections.filter(({ tokens }) => tokens > 0);
}
