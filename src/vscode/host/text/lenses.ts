import { isCounted } from "../../../agents/entry";
import { titleOf } from "../../../audit/labels";
import { firstOfEach } from "../../../base/lists";
import { labelled, labelledTokens, percent, plural } from "../../../base/text/numbers";
import type { Outline } from "../../../features/outline/outline";
import { dimmedIn } from "./dimming";
import { plain } from "./escape";

/** A file with more headings than this gets lenses on the heaviest. */
const MOST_HEADINGS = 300;
const OTHERS_NAMED = 3;

export interface Lens {
  readonly line: number;
  readonly title: string;
  /** What a click does: show the tree, or offer the fixes on its line. A line with no fix gets plain text. */
  readonly action: "tree" | "trim" | "none";
}

/** The first outline speaks, and the others are named. */
export function lensesOf([outline, ...others]: readonly Outline[]): Lens[] {
  if (!outline) return [];
  const tokens = (count: number): string => labelledTokens(count, outline.counterKind);
  const actionOn = (line: number): Lens["action"] => (outline.fixableLines.includes(line) ? "trim" : "none");
  const cuts = dimmedIn([outline, ...others]).filter(({ isCut }) => isCut);
  // A listed file's headings weigh nothing, and a title that holds the whole file would only repeat the first lens.
  const headings =
    outline.tier === "listed"
      ? []
      : outline.headings.filter((heading, at, all) => at > 0 || heading.endLine < (all.at(-1)?.endLine ?? 0));
  return [
    { line: 1, title: plain(summaryOf(outline, others, tokens)), action: "tree" },
    ...headings
      .toSorted((a, b) => b.tokens - a.tokens)
      .slice(0, MOST_HEADINGS)
      .map(({ line, tokens: count }): Lens => {
        const title = count === 0 ? "never sent" : `${tokens(count)} · ${percent(count / outline.tokens)} of this file`;
        return { line, title, action: actionOn(line) };
      }),
    ...outline.imports.map(({ range, tokens: count, files }): Lens => {
      return {
        line: range.start.line,
        title: `imports ${tokens(count)} in ${plural(files, "file")}`,
        action: actionOn(range.start.line),
      };
    }),
    ...firstOfEach(cuts, ({ by }) => by).map(({ range, by }): Lens => {
      return { line: range.start.line, title: plain(`${by} truncates the dimmed text from here`), action: "tree" };
    }),
  ];
}

function summaryOf(outline: Outline, others: readonly Outline[], tokens: (count: number) => string): string {
  const { tier, scope, share, copies, lostTokens } = outline;
  const agent = titleOf(outline);
  const names = others
    .filter((other) => isCounted(other))
    .map(
      (other) =>
        titleOf(other) + (other.lostTokens > 0 ? ` (${labelled(other.lostTokens, other.counterKind)} truncated)` : ""),
    );
  const more = names.length > OTHERS_NAMED ? ` and ${names.length - OTHERS_NAMED} more` : "";
  const when = {
    always: "",
    listed: " for its description",
    conditional: " for matching files",
    manual: " when you ask",
  };
  return [
    `${tokens(outline.tokens)}${when[tier]}`,
    share > 0 ? `${percent(share)} of ${agent}` : scope === "user" ? `${agent}, on this machine only` : agent,
    copies > 1 && `sent ${copies} times`,
    lostTokens > 0 && `${labelled(lostTokens, outline.counterKind)} truncated`,
    names.length > 0 && `also ${names.slice(0, OTHERS_NAMED).join(", ")}${more}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
