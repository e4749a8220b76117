import { asNumber, fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import type { Scan } from "../scan";
import { valueIn } from "../shared/layers";
import { isOn } from "./frontmatter";
import { windowInCharacters } from "./models";
import { readState, type Settings } from "./settings";

/** One line of the list of skills. */
export interface Line {
  readonly id: string;
  /** The part that is always loaded: "- name". */
  readonly title: string;
  /** The part that is sent if there is room: ": description". */
  readonly tail: string;
}

/** The width of the line of each skill that comes with Claude Code. These are served first. */
export const BUILT_IN_WIDTHS: ReadonlyMap<string, number> = new Map([
  ["dataviz", 1447],
  ["update-config", 707],
  ["keybindings-help", 248],
  ["code-review", 1075],
  ["simplify", 188],
  ["fewer-permission-prompts", 191],
  ["loop", 344],
  ["claude-api", 1184],
  ["workflow-authoring", 252],
  ["run", 368],
  ["plugin-authoring", 275],
  // These two come last in the list, so their descriptions take no room from another skill.
  ["init", "- init".length],
  ["security-review", "- security-review".length],
]);

/** Where a built-in skill's text has line breaks, which count as characters for a cut and have no width. */
const LINE_BREAKS: Readonly<Record<string, readonly number[]>> = { "claude-api": [118, 831] };

const DEFAULT_FRACTION = 0.01;
const DEFAULT_DESCRIPTION_LIMIT = 1536;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** In characters, for one skill. */
export function descriptionLimit(settings: Settings): number {
  return asNumber(valueIn(settings.layers, "skillListingMaxDescChars")) || DEFAULT_DESCRIPTION_LIMIT;
}

/** In characters, for the whole list. */
export function skillBudget(scan: Scan, settings: Settings): number {
  const fraction = asNumber(valueIn(settings.layers, "skillListingBudgetFraction")) ?? DEFAULT_FRACTION;
  const given = Number(settings.variable("SLASH_COMMAND_TOOL_CHAR_BUDGET"));
  return given > 0 ? given : Math.floor(windowInCharacters(scan.at.model, settings) * fraction);
}

/**
 * The lines that lose their descriptions. Every title is sent. Then each description that still fits is added: those of
 * the skills used most of late first, and the rest in the order of the list.
 */
export function overBudget(scan: Scan, lines: readonly Line[], budget: number, settings: Settings): Set<Line> {
  const state = readState(scan);
  const usage = (line: Line): number => usageOf(line, state, scan.at.time ?? 0);
  const widths = [...builtInWidths(lines, settings), ...lines.map(({ title }) => widthOf(title))];
  let room = budget - widths.reduce((total, width) => total + width + 1, -1);
  const dropped = new Set<Line>();
  for (const line of lines.toSorted((a, b) => usage(b) - usage(a))) {
    const width = widthOf(line.tail);
    if (width <= room) room -= width;
    else if (width > 0) dropped.add(line);
  }
  return dropped;
}

export function isHiddenBy(override: unknown): boolean {
  return override === "off" || override === "user-invocable-only";
}

function builtInWidths(lines: readonly Line[], settings: Settings): number[] {
  const areOff = isOn(valueIn(settings.layers, "disableBundledSkills"));
  return [...BUILT_IN_WIDTHS].flatMap(([name, width]) => {
    const override = valueIn(settings.layers, "skillOverrides", name);
    if (isHiddenBy(override) || lines.some(({ id }) => id === name) || (areOff && name !== "plugin-authoring"))
      return [];
    const tail = override === "name-only" ? 0 : ": ".length + descriptionLimit(settings);
    const length = `- ${name}`.length + tail;
    return Math.min(width, length - (LINE_BREAKS[name] ?? []).filter((offset) => offset < length).length);
  });
}

/** A use counts half as much after each week, down to a tenth. */
function usageOf({ id }: Line, state: Fields, time: number): number {
  const recorded = (key: string): number => asNumber(fieldAt(state, "skillUsage", id, key)) ?? 0;
  const uses = recorded("usageCount");
  return uses && uses * Math.max(0.5 ** ((time - recorded("lastUsedAt")) / WEEK_MS), 0.1);
}

/** In terminal columns, which is how Claude Code measures the list: East Asian letters and emoji take two. */
function widthOf(text: string): number {
  if (!/[^ -\u02ff\u2010-\u2027\u2190-\u21ff]/.test(text)) return text.length;
  const wide =
    /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/gu;
  return text.replace(/[\p{Mn}\p{Cf}]/gu, "").replace(wide, "..").length;
}
