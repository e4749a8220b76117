// What a model is asked, so that it can write a plan without seeing anything else. It holds only what the team shares.
import { excerptsOf } from "../../audit/loaded";
import type { Auditor } from "../../audit/auditor";
import { titleOf } from "../../audit/labels";
import { attempted } from "../../base/errors";
import { sum } from "../../base/lists";
import type { Span } from "../../base/text/document";
import { frontmatterOf } from "../../base/text/frontmatter";
import { grouped } from "../../base/text/numbers";
import { crawl } from "../../files/crawl";
import { childOf, isInRoot } from "../../files/paths";
import type { FixPlanRequest } from "./fix-plan";
import { anchorNamed } from "../markdown/anchors";
import { headingAt, headingsOf } from "../markdown/headings";
import { piecesOf } from "../markdown/pieces";
import { isProtected } from "../markdown/protected";
import { isHeading, sourceOf } from "../markdown/tree";
import { weightsOf } from "../outline/weights";
import type { Context, Load } from "./context";
import { draftOf } from "./execute";
import { goalsFor, type Goal } from "./goals";
import { linksTo, MARKDOWN_NAMES } from "./incoming-links";
import { isForAgents } from "./planner/sections";
import { INSTRUCTIONS } from "./prompt-text";
import { repairsIn } from "./steps/repairs";
import { familiesOf } from "./steps/unload";
import { isMovable, linesId, sectionId } from "./texts";

const [MOST_FOLDERS, MOST_PAGES] = [120, 150];
/** The blocks of a heavier section get ids of their own. */
const LONG_SECTION = 300;
/** Of a file that no step can edit, such as an imported script. */
const PREVIEW_CHARACTERS = 1000;
const SHORT_DESCRIPTION = 60;

export function fixPrompt(given: Auditor, request: Pick<FixPlanRequest, "to" | "by" | "agent"> = {}): string {
  const { context, goals } = goalsFor(given, { ...request, personal: false });
  const overOf = ({ measurement: { report }, target }: Goal): number => report.total - target;
  const pursued = goals.filter(({ isPursued }) => isPursued).sort((a, b) => overOf(b) - overOf(a));
  const isShared = ({ scope, source }: Load): boolean =>
    scope === "project" && isInRoot(source.name) && !context.isIgnored(source.path);
  // Each file is weighed for the agent that is furthest over its target.
  const loads = [...context.loads.values()].flatMap((all) => {
    const own = pursued.flatMap(({ measurement }) =>
      all.filter((load) => load.measurement === measurement && isShared(load)),
    );
    return (
      own.find(({ row }) => row.entry.tier === "always") ?? own.find(({ row }) => row.entry.tier === "listed") ?? []
    );
  });
  const sent = loads.filter(({ row }) => row.entry.tier === "always");
  const described = loads.filter(
    ({ row, document }) =>
      row.entry.tier === "listed" &&
      (row.tokens ?? 0) > SHORT_DESCRIPTION &&
      frontmatterOf(document).spans.has("description"),
  );
  const repairs = repairsIn(context).filter(({ at, change }) =>
    [at, ...(change.cuts ?? []).flatMap(({ twin }) => twin ?? [])].every(({ source }) =>
      sent.some((load) => load.source === source),
    ),
  );

  const part = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`# ${title}\n\n${lines.join("\n")}`] : [];
  const targets = pursued.map(targetLine);
  return `${[
    INSTRUCTIONS,
    ...part("Target", targets),
    ...part(
      "What each agent can scope",
      goals.map((goal) => waysLine(context, goal)),
    ),
    ...part(
      "Ready steps",
      repairs.map(({ id, title }) => `- ${JSON.stringify({ do: "repair", id })}: ${title}`),
    ),
    ...projectParts(context).flatMap(([title, lines]) => part(title, lines)),
    ...part(
      "Long descriptions, which are sent with every request",
      described.map(
        ({ source, row, document }) =>
          `- ${source.name} (${row.tokens} tokens): ${JSON.stringify(frontmatterOf(document).fields.description)}`,
      ),
    ),
    ...part(
      "The always-loaded text",
      sent.map((load) => fileText(context, load, pursued.length > 1)),
    ),
    ...part("Your answer", [...targets, "", "Add up the weights of your steps, and reply with the plan's JSON alone."]),
  ].join("\n\n")}\n`;
}

function targetLine({ measurement: { report }, target }: Goal): string {
  const { total, lostTokens } = report;
  const needed = total > target ? `Take out at least ${grouped(total + lostTokens - target)}.` : "It is within that.";
  const truncated =
    lostTokens > 0 ? ` The agent truncates ${grouped(lostTokens)} more, which come in as other text leaves.` : "";
  return `- ${titleOf(report)} is sent ${grouped(total)} tokens, and the target is ${grouped(target)}.${truncated} ${needed}`;
}

function waysLine({ isIgnored, root }: Context, { measurement: { agent, report } }: Goal): string {
  const { scopedRule, skillsFolder } = agent.authoring ?? {};
  const place = (folder: string, file: string, step: string): string =>
    `in ${folder}${isIgnored(childOf(root, `${folder}/${file}`)) ? `, which git ignores, so use no "${step}" step` : ""}`;
  const rules = scopedRule
    ? `scopes by path, ${place(scopedRule.folder, "new.md", "scope")}`
    : "cannot scope by path, and gets a link";
  const skills = skillsFolder
    ? `has skills, ${place(skillsFolder, "new/SKILL.md", "skill")}`
    : "has no skills, and gets a link";
  return `- ${titleOf(report)} ${rules}. It ${skills}.`;
}

/** Shallow ones first. Folders that start with a dot may be one person's, so only those that the team's files are in count. */
function projectParts({ auditor, root, loads }: Context): [string, string[]][] {
  const { paths } = crawl(
    auditor.memo.context.files,
    root,
    { has: (name, kind) => kind === "folder" || MARKDOWN_NAMES.has(name) },
    { mostNames: 50_000 },
  );
  const loaded = new Set(
    [...loads].flatMap(([{ name }, all]) =>
      all.some(({ row, scope }) => scope === "user" || !/conditional/.test(row.entry.tier)) ? name : [],
    ),
  );
  const shallowest = (some: readonly string[], most: number): string[] => {
    const kept = some
      .toSorted((a, b) => a.split("/").length - b.split("/").length)
      .slice(0, most)
      .sort();
    return kept.length > 0 ? [kept.join("  ") + (some.length > most ? "  …" : "")] : [];
  };
  const open = paths.filter((path) => !/(?:^|\/)\.|\.local\.md$/i.test(path) && !loaded.has(path));
  return [
    [
      "The project's folders",
      shallowest(
        open.filter((path) => !MARKDOWN_NAMES.has(path)).map((path) => `${path}/`),
        MOST_FOLDERS,
      ),
    ],
    ["Pages that exist, and are not always loaded", shallowest(open.filter(MARKDOWN_NAMES.has), MOST_PAGES)],
  ];
}

function fileText(context: Context, load: Load, isForSeveral: boolean): string {
  const { source, row, measurement } = load;
  const { name, document } = source;
  const canUnload = attempted(() => draftOf(context, { do: "unload", file: name })) !== undefined;
  const canCut = isMovable(load) && isForAgents(context, source);
  const withImports = sum(familiesOf(measurement)(load).map((file) => file.row.tokens ?? 0));
  const readers = new Set(
    context.loads
      .get(source)
      ?.flatMap((other) =>
        other.row.entry.tier === "always" && other.scope === "project" ? other.measurement.report.name : [],
      ),
  );
  const facts = [
    `FILE ${name}`,
    `${row.tokens} tokens${withImports > (row.tokens ?? 0) ? `, ${withImports} with its imports` : ""}`,
    row.entry.reason,
    isForSeveral && `sent to ${[...readers].join(", ")}`,
    canCut ? canUnload && "can be unloaded" : canUnload ? "unload it whole, or leave it" : "leave it",
  ];
  const head = marker(facts);
  if (!isMovable(load))
    return `${head}\n${document.text.slice(0, PREVIEW_CHARACTERS).toWellFormed()}${document.text.length > PREVIEW_CHARACTERS ? "…" : ""}\n`;

  const weights = weightsOf(load, measurement.counter);
  const headings = headingsOf(document);
  const indexes = new Map(headings.map((heading, at) => [heading, at]));
  const linked = new Set(linksTo(context, source).map(({ fragment }) => anchorNamed(document, fragment)?.start));
  const excerpts = excerptsOf(row);
  const isSent = ({ start, end }: Span): boolean =>
    excerpts.some((excerpt) => excerpt.start < end && start < excerpt.end);
  const pieces = piecesOf(document).filter(
    (piece) => isSent(piece) || row.entry.lost?.some((loss) => loss.start < piece.end && piece.start < loss.end),
  );
  const lines = pieces.map((piece, at) => {
    const text = sourceOf(document, piece).replaceAll("\r", "");
    const gap = piece.list && piece.list === pieces[at + 1]?.list ? "" : "\n";
    const heading = headingAt(document, piece.node.start);
    const index = heading ? (indexes.get(heading) ?? 0) : -1;
    const own = weights.headings[index] ?? weights.opening;
    const count = (span: Span): number => measurement.counter.count(sourceOf(document, span));
    if (isProtected(document, piece))
      return `${isHeading(piece.node) || !pieces[at - 1] || !isProtected(document, pieces[at - 1] ?? piece) ? `${marker(["protected: no step may include this"])}\n` : ""}${text}${gap}`;
    if (heading && isHeading(piece.node)) {
      const whole = sum(weights.headings.slice(index, index + 1 + heading.subheadings));
      const size = isSent(piece)
        ? `${whole} tokens${whole > own ? `, ${own} above its subsections` : ""}`
        : `${count(heading.section)} tokens, truncated`;
      return `${marker([sectionId(source, heading), size, linked.has(heading.start) && "linked to"])}\n${text}${gap}`;
    }
    return canCut && (own > LONG_SECTION || !heading)
      ? `${marker([linesId(source, piece).slice(name.length), String(count(piece))])} ${text}${gap}`
      : text + gap;
  });
  return `${head}\n\n${lines.join("\n")}`;
}

function marker(facts: readonly (string | false)[]): string {
  return `⟦${facts.filter(Boolean).join(" · ")}⟧`;
}
