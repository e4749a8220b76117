// The fixes that are offered on a file's lines. Each is one step, which the executor checks and measures.
import type { Auditor } from "../../audit/auditor";
import { excerptsOf, type Loaded } from "../../audit/loaded";
import type { Measurement } from "../../audit/measurement";
import { attempted, TokenBudgetError } from "../../base/errors";
import { firstOfEach } from "../../base/lists";
import { wholeOf } from "../../base/text/document";
import { asGlobs } from "../../base/text/fields";
import { labelledTokens } from "../../base/text/numbers";
import { linesOf, overlaps } from "../../base/text/ranges";
import { childOf } from "../../files/paths";
import { headingsOf, isTitle, type Heading } from "../markdown/headings";
import { piecesOf } from "../markdown/pieces";
import { isProtected } from "../markdown/protected";
import { sourceOf } from "../markdown/tree";
import { contextOf, sendersOf, type Context, type Source } from "./context";
import type { Draft } from "./draft";
import { carryOut, draftOf, editFor, effectsOf, orRefusal } from "./execute";
import { inMenuOrder, type Effect, type Fix, type FixRequest, type ResolvedFix } from "./fix";
import { freeName, ownerOf, skillNameOf } from "./new-file";
import { parseStep, type PlanStep } from "./plan";
import { Refusal } from "./plan-error";
import { moveOf, nameFor, unloadOf } from "./planner/moves";
import { movable } from "./planner/sections";
import { duplicateOffers, type Offer } from "./steps/duplicates";
import { budgetOffers, findingOffers, renameOffers } from "./steps/repairs";
import { listed } from "./steps/titles";
import { importSiteOf, unloaded } from "./steps/unload";
import { isMovable, sectionPieces } from "./texts";

/** Fewer tokens are not worth an agent's having to go and read the text. */
export const LEAST_GAIN_OF_A_MOVE = 20;
/** Stands in until the user gives globs. */
const ANY_GLOB = "any/**/*.ext";

type QuickFix = Offer & { readonly raisedFor?: Measurement };

/** The fixes for the file at `realPath`, each with the saving that a fork has shown. */
export function fixesFor(auditor: Auditor, realPath: string, request?: FixRequest): Fix[] {
  return inMenuOrder([...tryFixes(auditor, realPath, request)].flat());
}

/** The same, a fork at a time, and in no set order. A fork gives one fix or none. */
export function* tryFixes(auditor: Auditor, realPath: string, { lines, shown }: FixRequest = {}): Generator<Fix[]> {
  const context = contextOf(auditor, "loaded");
  const seen = new Set<string>();
  for (const offer of offersFor(context, realPath, [ANY_GLOB])) {
    const draft = lines?.every((line) => line < offer.line || line > offer.endLine)
      ? undefined
      : orRefusal(offer.draft);
    if (!draft || draft instanceof Refusal || seen.has(draft.id)) continue;
    seen.add(draft.id);
    const found = orRefusal(() => measured(context, offer, draft, shown));
    yield found && !(found instanceof Refusal) ? [found.fix] : [];
  }
}

/** A listed fix with its edit against the text as it is now. "scope-rule" needs globs: a list, or one string with commas. */
export function resolveFix(
  auditor: Auditor,
  realPath: string,
  { id, effect }: Pick<Fix, "id" | "effect">,
  typed: string | readonly string[] = [],
): ResolvedFix {
  const globs = asGlobs(typed);
  const needsGlobs = id.startsWith("scope-rule:");
  if (needsGlobs && globs.length === 0)
    throw new TokenBudgetError('Give one or more globs on one line, such as "src/api/**, **/*.sql".');
  const context = contextOf(auditor);
  const at = offersFor(context, realPath, [ANY_GLOB]).findIndex((offer) => attempted(offer.draft)?.id === id);
  const offer = offersFor(context, realPath, globs)[at];
  const draft = offer?.draft();
  const found = offer && draft && measured(context, offer, draft, effect);
  if (draft && found?.fix.effect.agent === effect.agent)
    return { ...found.fix, files: found.files, edit: editFor([draft], found.files) };
  throw new TokenBudgetError(
    needsGlobs && draft
      ? `With ${globs.join(", ")}, ${effect.name} would save nothing. Give a narrower glob.`
      : "The file has changed since this fix was offered. Pick the fix again.",
  );
}

/** The headings that an agent is sent, or would be but for a cap, whose sections a fix may move. */
export function movableHeadings(load: Loaded): Heading[] {
  const { row, document } = load;
  const meant = [...excerptsOf(row), ...(row.entry.lost ?? [])];
  const isWholeFile = (heading: Heading): boolean => isTitle(document, heading) && heading.subheadings > 0;
  return isMovable(load)
    ? headingsOf(document).filter(
        (heading) =>
          !isWholeFile(heading) && !isProtected(document, heading) && meant.some((span) => overlaps(span, heading)),
      )
    : [];
}

function offersFor(context: Context, realPath: string, globs: string[]): QuickFix[] {
  const source = context.sourceAt(realPath);
  if (!source) return [];
  return [
    ...renameOffers(context, source),
    ...findingOffers(context, ({ path, target }) => (target ?? path) === source.name),
    ...duplicateOffers(context, source),
    ...unloadOffers(context, source),
    ...sectionOffers(context, source, globs),
    ...budgetOffers(context, source),
  ];
}

/** On each import in the file, and on the first line of a file that is imported. */
function unloadOffers(context: Context, source: Source): Offer[] {
  const loads = [...context.loads.values()]
    .flat()
    .filter(({ row: { entry } }) => entry.tier === "always" && (entry.importedAt ?? entry.listedIn));
  return loads.flatMap((load) => {
    const site = importSiteOf(context, load);
    const lines =
      site?.source === source ? linesOf(source.document, site) : load.source === source && { line: 1, endLine: 1 };
    return lines
      ? { source, ...lines, draft: () => unloaded(context, load.source, unloadOf(context, load.source).when) }
      : [];
  });
}

function sectionOffers(context: Context, source: Source, paths: string[]): Offer[] {
  const { name, document } = source;
  const senders = sendersOf(context, source);
  const ways = senders.map(({ measurement }) => measurement.agent.authoring ?? {});
  const [rules, skills] = [
    ways.flatMap(({ scopedRule }) => scopedRule ?? []),
    ways.flatMap(({ skillsFolder }) => skillsFolder ?? []),
  ];
  const folderOf = (folder = ""): string => childOf(ownerOf(context, source), folder);
  const offer = (span: { start: number; end: number }, step: () => PlanStep): Offer => ({
    source,
    ...linesOf(document, span),
    draft: () => draftOf(context, parseStep(step())),
  });
  const isRule = rules.length > 0 && senders.some((load) => load.row.entry.kind === "rule" && isMovable(load));

  const sections = firstOfEach(senders.flatMap(movableHeadings), ({ start }) => String(start)).flatMap((heading) => {
    const texts = () => new Map([[source, movable(context, source, sectionPieces(source, heading))]]);
    const move = () => moveOf(context, texts());
    const skill = (): PlanStep => {
      const { text, when: topics } = move();
      const when = (heading.subheadings > 0 && topics) || [heading.title, topics].filter(Boolean).join(": ");
      const taken = [...context.loads.values()].flat().flatMap(({ row }) => row.entry.name ?? []);
      return {
        do: "skill",
        text,
        when,
        name: freeName(
          context,
          folderOf(skills[0]),
          skillNameOf(heading.title, sourceOf(document, heading.section)),
          "",
          taken,
        ),
      };
    };
    const scope = (): PlanStep => {
      return {
        do: "scope",
        text: move().text,
        paths,
        name: freeName(context, folderOf(rules[0]?.folder), nameFor(texts()), rules[0]?.extension ?? ""),
      };
    };
    const steps = [
      move,
      skills.length > 0 ? skill : [],
      rules.length > 0 && !(isRule && isTitle(document, heading)) ? scope : [],
    ].flat();
    return steps.map((step) => offer(heading.own, step));
  });
  const wholeRule = offer(wholeOf(document), () => ({
    do: "scope",
    text: [name],
    name: nameFor(new Map([[source, piecesOf(document)]])),
    paths,
  }));
  return isRule ? [wholeRule, ...sections] : sections;
}

/** Undefined when it helps no agent. */
function measured(context: Context, offer: QuickFix, draft: Draft, shown: FixRequest["shown"]) {
  const { id, kind, at } = draft;
  const { files, auditor } = carryOut(context, [draft]);
  const isPersonal = context.loads.get(at.source)?.every(({ scope }) => scope === "user") ?? false;
  const effects = effectsOf(context.audit, auditor.measure(), isPersonal);
  const isOn = (report: FixRequest["shown"]) => (effect: Effect) =>
    effect.agent === report?.agent && effect.cwd === (report.cwd ?? effect.cwd);
  const gainOf = ({ saving, recovered }: Effect): number => saving + recovered;
  const isCorrection = kind === "rename-reference" || kind === "repair" || kind === "raise-budget";
  const least = isCorrection ? -Infinity : kind === "remove-duplicate" ? 1 : LEAST_GAIN_OF_A_MOVE;
  const helped = effects.filter((effect) => gainOf(effect) >= least).sort((a, b) => gainOf(b) - gainOf(a));
  const effect = helped.find(isOn(offer.raisedFor?.report ?? shown)) ?? helped[0];
  if (!effect) return undefined;

  const otherEffects = effects.filter((other) => other !== effect && (other.saving !== 0 || other.recovered !== 0));
  const title = titleOf(draft, effect, otherEffects);
  const fix: Fix = {
    id,
    kind,
    line: offer.line,
    endLine: offer.endLine,
    title,
    effect,
    otherEffects,
    isPreferred: kind === "remove-duplicate" || kind === "repair",
  };
  return { fix, files };
}

/** `Turn "Release" into a skill, in .claude/skills/release/SKILL.md (saves 812 tokens for Codex; no longer always loaded)`. */
function titleOf({ kind, title }: Draft, effect: Effect, others: readonly Effect[]): string {
  const { saving, recovered, counterKind } = effect;
  if (kind === "rename-reference" || (kind === "repair" && saving === 0)) return title;
  const hasFolders = others.some(({ cwd }) => cwd !== effect.cwd);
  const nameOf = ({ name, cwd }: Effect): string => (hasFolders && cwd !== "." ? `${name} in ${cwd}` : name);
  const change =
    saving === 0
      ? "saves nothing"
      : `${saving > 0 ? "saves" : "adds"} ${labelledTokens(Math.abs(saving), counterKind)}`;
  const risers = others
    .filter((other) => other.saving < 0)
    .map((other) => `${labelledTokens(-other.saving, other.counterKind)} for ${nameOf(other)}`);
  const clauses = [
    kind === "raise-budget" ? `saves nothing; ${nameOf(effect)} is then within it` : `${change} for ${nameOf(effect)}`,
    recovered > 0 && `${labelledTokens(recovered, counterKind)} fewer are truncated`,
    /link-import|scope-rule|make-skill|move-to/.test(kind) && "no longer always loaded",
    risers.length > 0 && `adds ${listed(risers)}`,
  ];
  return `${title.replace(ANY_GLOB, "paths")} (${clauses.filter(Boolean).join("; ")})`;
}
