// How much is at stake when an agent is no longer sent a text, judged by its form and a few telling words.
import { sum } from "../../base/lists";
import type { Document } from "../../base/text/document";
import type { Block } from "../../base/text/markdown";
import { contains } from "../../base/text/ranges";
import { headingsOf, isTitle } from "../markdown/headings";
import type { Piece } from "../fixes/pieces";

/** A plan takes its steps in this order. `flagged` is text whose own author headed it as critical. */
export const RISK = {
  duplicate: 0,
  scoped: 1,
  reference: 2,
  prose: 3,
  rules: 4,
  someProhibitions: 5,
  prohibitions: 6,
  flagged: 7,
} as const;

export type Risk = (typeof RISK)[keyof typeof RISK];

const INSISTS =
  /\b(?:never|must|always|do not|don['’]t|forbidden|prohibited|not allowed|mandatory|critical|rules?(?=:)|before (?:you )?(?:commit|push|merg)\w*)\b|一律|禁止|严禁|必须|不要|不得|务必|不允许|必ず|しないで/gi;
const WARNING_HEADING =
  /\b(?:critical|mandatory|prohibit\w*|forbidden|never|must|do not|don['’]ts?|security|safety|guard(?:rail)?s|non-negotiables?)\b|禁止|必须|安全/i;
/** No task would lead an agent to such text. */
const EVERY_TIME =
  /\b(?:each|every) (?:new )?(?:session|conversation|response|reply|task)\b|\b(?:start|beginning) of (?:a|the|any) (?:new )?(?:session|conversation)\b|每次(?:会话|对话|回复)/i;
const IMPORTANT = /\bimportant\b|重要/i;
const RULES_HEADING =
  /\b(?:rules?|principles|policy|policies|boundar(?:y|ies)|checklist|standards|conventions|guidelines)\b|规范|原则|准则|规则|ルール/i;
const HISTORY_HEADING = /\b(?:history|recent\b.*\bchanges|release notes)\b|^change ?log$|更新日志|历史/i;
/** A date, a version or the number of an issue. */
const DATED = /\b\d{4}-\d\d-\d\d\b|\bv\d+\.\d+|#\d{2,}\b/g;

/** Text that insists more often than once in this many characters is a set of rules. */
const CHARACTERS_PER_INSISTENCE = 500;
const CHARACTERS_PER_DATE = 250;
const LONGEST_SHORT_RULE = 200;
const MOST_OF_IT = 0.6;

/** What a block is called when it is looked up and not obeyed. Undefined for any other. */
export function referenceKindOf({ text }: Document, { token, start, end }: Block): string | undefined {
  const source = text.slice(start, end);
  if (token.type === "code") {
    return /^(?:ba|z)?sh|^shell|^console|^powershell/.test(token.lang ?? "") ? "the commands" : "the example";
  }
  if (/^(?=.*\|)[ \t:|-]+\r?$/m.test(source)) return "the table";
  const dates = source.match(DATED)?.length ?? 0;
  if (dates >= 4 && source.length / dates <= CHARACTERS_PER_DATE) return "the history";
  if (token.type !== "list" || isInsistent(source)) return undefined;
  const items = source.match(/^[-*+] .*/gm) ?? [];
  // "- `make test`: runs the tests", "- **src/api**: the handlers", "- Build: `make`".
  const entries = items.filter((item) => /^. (?:\*\*)?(?:`|\[|[\w.-]+\/|[^:`]{1,30}:\W{0,3}`)/.test(item));
  return entries.length >= 3 && entries.length >= items.length * MOST_OF_IT ? "the list" : undefined;
}

export function riskOf(document: Document, piece: Piece): Risk {
  const { heading, blocks } = piece;
  // A title such as "Rules for agents" says nothing of each section under it.
  const around = headingsOf(document).filter(
    (other) => other === heading || (contains(other.section, piece) && !isTitle(document, other)),
  );
  const titles = [...around, ...headingsOf(document).filter((other) => contains(piece, other))].map(
    ({ title }) => title,
  );
  if (titles.some((title) => WARNING_HEADING.test(title))) return RISK.flagged;
  // The lines right under such a heading say when the rest applies.
  if (IMPORTANT.test(heading?.title ?? "") && blocks[0]?.token.type !== "heading") return RISK.prohibitions;
  if (around.some(({ title }) => HISTORY_HEADING.test(title))) return RISK.reference;

  const textOf = ({ start, end }: Block): string => document.text.slice(start, end);
  const lengthOf = (some: readonly Block[]): number => sum(some.map(({ start, end }) => end - start));
  const isMost = (some: readonly Block[]): boolean => lengthOf(some) >= lengthOf(blocks) * MOST_OF_IT;
  const reference = blocks.filter((block) => referenceKindOf(document, block));
  const others = blocks.filter((block) => !reference.includes(block) && block.token.type !== "heading");
  const prose = others.map(textOf).join("\n");
  if (isInsistent(prose) || EVERY_TIME.test(prose)) return RISK.prohibitions;
  if (insists(prose)) return RISK.someProhibitions;
  if (isMost(reference)) return RISK.reference;
  const isShortRules = (block: Block): boolean =>
    block.token.type === "list" && textOf(block).length / textOf(block).split("\n").length <= LONGEST_SHORT_RULE;
  return isMost(others.filter(isShortRules)) || titles.some((title) => RULES_HEADING.test(title))
    ? RISK.rules
    : RISK.prose;
}

export function hasWarningHeading({ heading }: Piece): boolean {
  return WARNING_HEADING.test(heading?.title ?? "");
}

export function insists(text: string): boolean {
  return text.search(INSISTS) !== -1;
}

function isInsistent(text: string): boolean {
  return (text.match(INSISTS)?.length ?? 0) * CHARACTERS_PER_INSISTENCE > text.length;
}
