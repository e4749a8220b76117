// What the formats for people say about where a report's weight is: in which sources, sections, tools and files.
import { isCounted } from "../../agents/entry";
import { titleOf, tokensIn } from "../../audit/labels";
import type { Report, ReportEntry, Source } from "../../audit/report";
import { heaviestFirst } from "../../audit/rows";
import { sum } from "../../base/lists";
import { dollars, grouped, labelled, labelledTokens, percent, plural } from "../../base/text/numbers";
import { shellWord } from "../../files/checkout";
import { lineOf, type Line } from "./audit";

/** Of sections where they were not asked for, and of the files under a source. */
const FEW = 3;

const SOURCE_NAMES = {
  project: "this project",
  local: "this project, only yours",
  home: "your home folder",
  machine: "elsewhere on this machine",
};

/** Rows under a heading, with sentences around them. */
export interface Block {
  readonly lead?: string;
  readonly heading: readonly string[];
  readonly lines: readonly Line[];
  readonly advice?: string;
}

/** The personal total and its cost, then its sources. None without `--user`. */
export function personalBlocks(report: Report, top: number): Block[] {
  const { personal, personalTotal: total, personalModel, personalCounter: counter = report.counter } = report;
  if (!personal || total === null) return [];
  const { sources, costUsd } = personal;
  const price = (each: number): string => labelled(each * 1000, counter.kind, dollars);
  const cost = costUsd
    ? `1,000 requests cost ${price(costUsd.uncached)}, or ${price(costUsd.cached)} from the prompt cache.`
    : `No price is known for ${personalModel ?? report.model}.`;
  const [best] = sources.flatMap((source) => source.switch ?? []).sort((a, b) => b.saving - a.saving);
  return [
    {
      lead: `This machine sends ${labelledTokens(total, counter.kind)} with every request${personalModel ? ` to ${personalModel}` : ""}. ${cost}`,
      heading: ["Tokens", "Share", "Source"],
      lines: [
        ...byMarketplace(sources).flatMap((group) => groupLines(report, group, top)),
        { numbers: [tokensIn(report, total), ""], note: "personal total", isTotal: true },
      ],
      advice:
        best && best.saving > 0 ? `To turn one off: token-budget fix --only ${shellWord(best.id)} --apply` : undefined,
    },
  ];
}

/** With `--sections`, the heaviest sections and each server's tools. Over budget, a few sections and the way out. */
export function breakdownBlocks(report: Report, top: number, isAskedFor = false): Block[] {
  // The ranking of files already has the weight of one without headings.
  const isTelling = ({ scope, sections }: ReportEntry): boolean =>
    scope === "project" && !!sections?.some(({ level }) => level > 0);
  const counted = report.entries.filter((entry) => isCounted(entry) && (isAskedFor || isTelling(entry)));
  const share = (tokens: number, { share: whole, tokens: all }: ReportEntry): string =>
    whole > 0 && all ? percent((whole * tokens) / all) : "";
  const sections = heaviestFirst(
    counted.flatMap((entry) => (entry.tier === "always" && entry.sections?.map((one) => ({ ...one, entry }))) || []),
  );
  const sectionLines = sections.map(({ heading, level, line, tokens, entry }) => ({
    numbers: [tokensIn(report, tokens), share(tokens, entry)],
    path: `${entry.path}:${line}`,
    note: level === 0 ? heading.slice(1, -1) : `${"#".repeat(level)} ${heading}`,
  }));
  const blocks = [
    {
      heading: ["Tokens", "Share", "Heaviest sections"],
      lines: isAskedFor ? firstOf(sectionLines, top) : sectionLines.slice(0, Math.min(top, FEW)),
    },
    ...counted.map((entry) => {
      const tools = (isAskedFor && entry.tools) || [];
      const lines = tools.map(({ name, tokens }) => ({
        numbers: [tokensIn(report, tokens), share(tokens, entry)],
        note: name,
      }));
      return {
        heading: ["Tokens", "Share", `Tools of the MCP server ${entry.name ?? ""}`],
        lines: firstOf(lines, top),
      };
    }),
  ];
  return blocks.filter(({ lines }) => lines.length > 0);
}

/** What `--for`, or the worst file under `conditionalBudget`, brings in. */
export function conditionalBlocks(report: Report, top: number): Block[] {
  const { conditional, total, budget, counter } = report;
  if (!conditional?.paths.length) return [];
  const { paths, tokens, personalTokens = tokens, entries } = conditional;
  const amount = (count: number): string => labelledTokens(count, counter.kind);
  const own = personalTokens > tokens ? ` Your own files add ${amount(personalTokens - tokens)} more.` : "";
  const adds =
    tokens === 0
      ? "nothing"
      : `${amount(tokens)}: ${tokensIn(report, total + tokens)} in all, ${percent((total + tokens) / budget)} of the budget`;
  const lines = report.entries
    .filter(({ id }) => entries.includes(id))
    .map((entry) => ({ ...lineOf(report, entry), note: entry.reason }));
  return [
    {
      lead: `Working on ${paths.join(", ")} adds ${adds}.${own}`,
      heading: ["Tokens", "", "File"],
      lines: firstOf(lines, top),
    },
  ];
}

/** The way to get under budget. `fix` edits a project, so it is not offered for a plugin. */
export function fixAdviceOf(...reports: readonly Report[]): string[] {
  const over = reports.filter(({ status, plugin, agent }) => status === "over" && !plugin && agent !== "custom");
  if (over.length === 0) return [];
  // The end of a CI log is what gets read.
  const who = reports.length > 1 ? `Over budget: ${over.map(titleOf).join(", ")}. ` : "";
  return [`${who}Run "token-budget fix" for the steps that get under the budget. It changes nothing without --apply.`];
}

/** The plugins of one marketplace stay together. */
function byMarketplace(sources: readonly Source[]): Source[][] {
  const groups = new Map<string | Source, Source[]>();
  for (const source of sources) {
    const key = source.marketplace ?? source;
    groups.set(key, [...(groups.get(key) ?? []), source]);
  }
  return [...groups.values()].sort((a, b) => tokensOf(b) - tokensOf(a));
}

function groupLines(report: Report, group: readonly Source[], top: number): Line[] {
  const numbersOf = (sources: readonly Source[]): string[] => {
    const tokens = tokensOf(sources);
    if (tokens === 0) return [tokensIn(report, sources.every(({ complete }) => complete) ? 0 : null), ""];
    return [tokensIn(report, tokens), percent(tokens / (report.personalTotal ?? tokens))];
  };
  const linesOf = (source: Source, depth: number): Line[] => {
    const ids = new Set(source.entries);
    const entries = report.entries.filter(({ id }) => ids.has(id));
    const isItemised =
      source.kind !== "project" && source.kind !== "mcp" && (source.kind !== "plugin" || top === Infinity);
    const files = isItemised
      ? entries.map((entry) => ({ ...lineOf(report, { ...entry, scope: "project", share: 0 }), depth: depth + 1 }))
      : [];
    return [{ numbers: numbersOf([source]), note: sourceNote(report, source, entries), depth }, ...firstOf(files, top)];
  };
  const marketplace = group[0]?.marketplace;
  if (marketplace === undefined) return group.flatMap((source) => linesOf(source, 0));
  return [
    { numbers: numbersOf(group), note: `marketplace ${marketplace}` },
    ...group.flatMap((source) => linesOf(source, 1)),
  ];
}

function sourceNote(report: Report, source: Source, entries: readonly ReportEntry[]): string {
  const { kind, name = "", tokens, complete } = source;
  if (kind !== "plugin" && kind !== "mcp") return SOURCE_NAMES[kind];
  const nouns = entries.map((entry) =>
    entry.kind === "mcp" ? "MCP server" : entry.kind === "instructions" ? "file" : entry.kind,
  );
  const contents = [...new Set(nouns)].map((noun) => plural(nouns.filter((other) => other === noun).length, noun));
  const saving = source.switch?.saving ?? tokens;
  const notes = [
    kind === "plugin" && contents.join(", "),
    !complete && tokens > 0 && "not all measured",
    // Wrappers and joins move a count by a token or two.
    Math.abs(saving - tokens) > tokens / 20 &&
      `turning it off ${saving < 0 ? "adds" : "saves"} ${tokensIn(report, Math.abs(saving))}`,
  ].filter(Boolean);
  return `${kind === "mcp" ? "MCP server" : kind} ${name}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
}

function firstOf(lines: readonly Line[], top: number): Line[] {
  const more = { numbers: ["", ""], note: `${grouped(lines.length - top)} more (--top all)`, depth: lines[0]?.depth };
  return lines.length > top ? [...lines.slice(0, top), more] : [...lines];
}

function tokensOf(sources: readonly Source[]): number {
  return sum(sources.map(({ tokens }) => tokens));
}
