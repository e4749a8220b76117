// The built-in planner. It picks steps by estimate, measures them, and goes round again until the goals are met.
import type { Audit } from "../../../audit/audit";
import { excerptsOf } from "../../../audit/loaded";
import { lostIn } from "../../../audit/rows";
import { TokenBudgetError } from "../../../base/errors";
import { addTo, onceForEach, sum } from "../../../base/lists";
import type { Span } from "../../../base/text/document";
import { isInRoot } from "../../../files/paths";
import { isMainFile } from "../../markdown/headings";
import type { Piece } from "../../markdown/pieces";
import { countBefore } from "../../markdown/spans";
import { isHeading, sourceOf } from "../../markdown/tree";
import { sendersOf, type Context, type Source } from "../context";
import type { Draft } from "../draft";
import { counterpart, draftOf, orRefusal, refusalsAmong, totalOf, tryOut } from "../execute";
import type { Goal } from "../goals";
import { PLAN_LIMITS, type PlanStep } from "../plan";
import { Refusal } from "../plan-error";
import { repairsIn } from "../steps/repairs";
import { familiesOf } from "../steps/unload";
import { partedId, textsNamed } from "../texts";
import { LEAST_SAVING, moveOf, movesOf, POINTER_TOKENS, unloadOf, type Part } from "./moves";
import { listingsIn, sectionsInOrder, type Section } from "./sections";

interface Options {
  readonly unsafe: boolean;
  readonly skip: readonly string[];
  readonly personal: boolean;
}

/** Tokens that still have to go from what one report is sent: from any file, or from one that a cap truncates. */
interface Need {
  readonly goal: Goal;
  readonly only?: Source;
  tokens: number;
}

/** What is left out of a plan: steps by their ids, and text. */
type Barred = Set<string | Piece>;

const MOST_ROUNDS = 6;
/** The rest of a plan is left for moves. */
const MOST_WHOLE_STEPS = PLAN_LIMITS.steps - 20;
/** A section is taken whole when it passes the target by no more than this share of it. */
const TOLERATED_OVERSHOOT = 0.05;
/** Shorter sections are left alone until nothing else is left. */
const SHORT_SECTION = 100;

export function chooseSteps(context: Context, goals: readonly Goal[], options: Options): PlanStep[] {
  const barred: Barred = new Set();
  const bar = (step: PlanStep, { id }: Draft): void => {
    barred.add(id);
    if (step.do === "move")
      for (const pieces of textsNamed(context, step.text).values()) for (const piece of pieces) barred.add(piece);
  };
  for (const step of stepsWithIds(context, options.skip)) bar(step, draftOf(context, step));

  for (let round = 1; ; round++) {
    const steps = new Choice(context, goals, options, barred).make();
    const drafts = steps.map((step) => draftOf(context, step));
    const refused = refusalsAmong(context, drafts);
    const good = steps.filter((_, at) => !refused.has(drafts[at] as Draft));
    if (refused.size === 0 || round === MOST_ROUNDS) return good;
    for (const step of steps.filter((one) => !good.includes(one))) {
      // Only the texts that are at fault have to stay.
      const alone = step.do === "move" ? step.text.map((id) => ({ ...step, text: [id] })) : [step];
      const faulty = alone.filter((one) => orRefusal(() => refusalsAmong(context, [draftOf(context, one)]).size) !== 0);
      for (const one of faulty.length > 0 ? faulty : alone) bar(one, draftOf(context, step));
    }
  }
}

/** The built-in steps that these ids stand for, whatever the target. */
export function stepsWithIds(context: Context, ids: readonly string[]): PlanStep[] {
  const taken: string[] = [];
  return ids.map((id): PlanStep => {
    const [, kind, rest = ""] = /^([^:]*):(.*)/s.exec(id) ?? [];
    const step = orRefusal((): PlanStep => {
      if (kind === "move-to-reference") return moveOf(context, textsNamed(context, partedId(rest)), taken);
      const source = [...context.loads.keys()].find(({ name }) => kind === "link-import" && name === rest);
      return source ? unloadOf(context, source) : { do: "repair", id };
    });
    if (!(step instanceof Refusal) && (step.do !== "repair" || repairsIn(context).some((draft) => draft.id === id)))
      return step;
    const why = step instanceof Refusal ? step.message : "The files may have changed: plan again for the current ids.";
    throw new TokenBudgetError(
      `No step has the id ${JSON.stringify(id)}. ${why} A switch is named off:AGENT:KIND:NAME.`,
    );
  });
}

class Choice {
  private readonly whole: PlanStep[] = [];
  private readonly parts = new Map<Piece, Part>();
  /** What whole steps take: all of a file that is unloaded, or the spans of duplicates. */
  private readonly gone = new Map<Source, Span[]>();
  private needs: Need[];

  constructor(
    private readonly context: Context,
    private readonly goals: readonly Goal[],
    private readonly options: Options,
    private readonly barred: Barred,
  ) {
    this.needs = this.needsIn(context.audit);
  }

  /** Safe steps first. Then whole files go before any is cut into. */
  make(): PlanStep[] {
    const { context, options } = this;
    const phases = [
      () => this.repair(),
      () => this.unload("safe"),
      () => this.move(listingsIn(context), LEAST_SAVING + POINTER_TOKENS, "whole"),
      ...(options.unsafe
        ? [
            () => this.unload("unsafe"),
            () => this.move(this.sections(), SHORT_SECTION),
            () => this.move(this.sections(), 1),
          ]
        : []),
    ];
    for (const phase of phases) {
      for (let round = 0; round < MOST_ROUNDS && this.needs.length > 0; round++) {
        const count = this.whole.length + this.parts.size;
        phase();
        if (count === this.whole.length + this.parts.size) break;
        const outcome = orRefusal(() =>
          tryOut(
            context,
            this.steps().map((step) => draftOf(context, step)),
          ),
        );
        if (outcome instanceof Refusal) return this.steps();
        this.needs = this.needsIn(outcome.auditor.measure());
      }
    }
    return this.steps();
  }

  private ordered?: Section[];

  private sections(): Section[] {
    return (this.ordered ??= sectionsInOrder(this.context));
  }

  private steps(): PlanStep[] {
    const parts = [...this.parts.values()].filter(({ source }) => !this.isUnloaded(source));
    const sendersTo = (source: Source) => new Set(sendersOf(this.context, source).map((load) => load.measurement));
    const savingOf = onceForEach((report: Goal["measurement"]) =>
      sum(parts.map(({ source, tokens }) => (sendersTo(source).has(report) ? tokens : 0))),
    );
    const isWorthwhile = ({ source, copyOf }: Part): boolean =>
      copyOf !== undefined || [...sendersTo(source)].some((one) => savingOf(one) >= LEAST_SAVING + POINTER_TOKENS);
    const moves = movesOf(this.context, parts.filter(isWorthwhile));
    return [
      ...this.whole,
      ...moves.filter((step) => !(orRefusal(() => draftOf(this.context, step)) instanceof Refusal)),
    ];
  }

  /** What a cap truncates counts toward the total too, since it comes in as other text leaves. */
  private needsIn(audit: Audit): Need[] {
    const needs = this.goals.flatMap((goal): Need[] => {
      const now = goal.isPursued ? counterpart(goal.measurement, audit) : undefined;
      if (!now) return [];
      const truncated = now.project.rows.flatMap((row) => {
        const only =
          lostIn(row) > 0 &&
          row.entry.tier === "always" &&
          row.entry.document &&
          [...this.context.loads.keys()].find(({ name }) => name === (row.target ?? row.path));
        return only ? { goal, only, tokens: lostIn(row) } : [];
      });
      const over = totalOf(now.report, this.options.personal) - goal.target;
      return [...truncated, { goal, tokens: over > 0 ? over + sum(truncated.map(({ tokens }) => tokens)) : 0 }];
    });
    return needs.filter(({ tokens }) => tokens > 0).sort((a, b) => b.tokens - a.tokens);
  }

  private repair(): void {
    const fileOf = ({ at }: Draft): Span => ({ start: 0, end: at.source.document.text.length });
    for (const draft of repairsIn(this.context)) {
      const { source } = draft.at;
      const spans = draft.kind === "repair" ? [fileOf(draft)] : (draft.change.cuts ?? draft.change.edits ?? []);
      const isRelied = draft.change.cuts?.some(({ twin }) => twin && this.isUnloaded(twin.source));
      const gain = (need: Need): number => sum(spans.map((span) => this.tokensOf(need, source, span)));
      if (isRelied || this.isUnloaded(source) || !this.needs.some((need) => need.tokens > 0 && gain(need) > 0))
        continue;
      if (this.take({ do: "repair", id: draft.id }, draft, gain))
        for (const span of spans) addTo(this.gone, source, span);
      this.gone.get(source)?.sort((a, b) => a.start - b.start);
    }
  }

  /** The smallest file that is enough, else the largest. */
  private unload(safety: Draft["safety"]): void {
    const { context } = this;
    const files = [...context.loads.keys()].flatMap((source) => {
      const senders = sendersOf(context, source).filter(({ row: { entry } }) => entry.importedAt ?? entry.listedIn);
      // The import of a main file is how an agent gets its instructions at all.
      if (senders.length === 0 || isMainFile(source.name) || !isInRoot(source.name)) return [];
      const step = unloadOf(context, source);
      const draft = orRefusal(() => draftOf(context, step));
      return draft instanceof Refusal || (safety === "safe" && draft.safety !== "safe")
        ? []
        : { source, senders, step, draft };
    });
    type File = (typeof files)[number];
    const sourceNamed = new Map([...context.loads.keys()].map((source) => [source.name, source]));
    const familyOf = ({ senders }: File, { goal }: Need) =>
      senders
        .filter(({ measurement }) => measurement === goal.measurement)
        .flatMap((load) => familiesOf(goal.measurement)(load))
        .flatMap(({ row }) => {
          const source = sourceNamed.get(row.target ?? row.path);
          return source && !this.isUnloaded(source) ? { source, tokens: row.tokens ?? 0 } : [];
        });
    const gainOf = (file: File, need: Need): number =>
      sum(familyOf(file, need).map(({ source, tokens }) => (need.only && need.only !== source ? 0 : tokens))) -
      POINTER_TOKENS / 2;
    for (const need of this.needs) {
      const open = files
        .map((file) => ({ file, gain: gainOf(file, need) }))
        .filter(({ gain }) => gain >= LEAST_SAVING)
        .sort((a, b) => a.gain - b.gain);
      while (need.tokens > 0 && open.length > 0) {
        const [{ file } = { file: undefined }] = open.splice(
          open.findIndex(({ gain }) => gain >= need.tokens),
          1,
        );
        if (!file || gainOf(file, need) < LEAST_SAVING) continue;
        const family = familyOf(file, need);
        if (this.take(file.step, file.draft, (other) => Math.max(0, gainOf(file, other))))
          for (const { source } of family) this.gone.set(source, [{ start: 0, end: source.document.text.length }]);
      }
    }
  }

  /** A section that is too large gives way to its subsections, or gives its end. */
  private move(sections: readonly Section[], least: number, size?: "whole"): void {
    for (const need of this.needs) {
      for (const { source, pieces, isParent, copies = [] } of sections) {
        const moved = sum([...this.parts.values()].slice(0, 100).map(({ tokens }) => tokens));
        const wanted = need.tokens > 0 ? Math.max(need.tokens, LEAST_SAVING - moved) + POINTER_TOKENS : 0;
        if (wanted === 0) break;
        const open = pieces.filter((piece) => !this.parts.has(piece) && !this.barred.has(piece));
        const weights = open.map((piece) => this.tokensOf(need, source, piece));
        const isTooLarge =
          size !== "whole" && sum(weights) > wanted + Math.max(SHORT_SECTION, TOLERATED_OVERSHOOT * need.goal.target);
        if (sum(weights) < least || open.every(({ node }) => isHeading(node)) || (isTooLarge && isParent && least > 1))
          continue;
        const from = isTooLarge ? startOfEnd(source, open, weights, wanted) : 0;
        const tokens = new Map(open.map((piece, at) => [piece, at < from ? undefined : weights[at]]));
        for (const [at, piece] of pieces.entries()) {
          const own = tokens.get(piece);
          if (own === undefined) continue;
          this.add({ source, piece, tokens: own });
          for (const copy of copies) this.add({ ...copy, piece: copy.pieces[at] ?? piece, tokens: 0, copyOf: piece });
        }
      }
    }
  }

  private add(part: Part): void {
    if (this.parts.has(part.piece) || this.barred.has(part.piece)) return;
    for (const need of this.needs) need.tokens -= this.tokensOf(need, part.source, part.piece);
    this.parts.set(part.piece, part);
  }

  private take(step: PlanStep, { id }: Draft, gain: (need: Need) => number): boolean {
    if (this.barred.has(id) || this.taken.has(id) || this.whole.length >= MOST_WHOLE_STEPS) return false;
    for (const need of this.needs) need.tokens -= gain(need);
    this.whole.push(step);
    this.taken.add(id);
    return true;
  }

  private readonly taken = new Set<string>();

  private isUnloaded(source: Source): boolean {
    const [span] = this.gone.get(source) ?? [];
    return span?.start === 0 && span.end === source.document.text.length;
  }

  /** Of what a report is sent of a span, or would be but for a cap. */
  private tokensOf({ goal, only }: Need, source: Source, span: Span): number {
    if (only && only !== source) return 0;
    const copies = this.sentSpans(goal)(source);
    const share =
      (sum(copies.map((sent) => lengthWithin(sent, span))) *
        (1 - lengthWithin(this.gone.get(source) ?? [], span) / (span.end - span.start))) /
      (span.end - span.start);
    return share > 0 ? Math.round(share * (this.counts(goal)(span)(source) + 1)) : 0;
  }

  private readonly sentSpans = onceForEach(({ measurement }: Goal) =>
    onceForEach((source: Source) =>
      sendersOf(this.context, source)
        .filter((load) => load.measurement === measurement && (this.options.personal || load.scope === "project"))
        .map(({ row }) => [...excerptsOf(row), ...(row.entry.lost ?? [])].sort((a, b) => a.start - b.start)),
    ),
  );

  private readonly counts = onceForEach(({ measurement }: Goal) =>
    onceForEach((span: Span) =>
      onceForEach(({ document }: Source) => measurement.counter.count(sourceOf(document, span))),
    ),
  );
}

/** Where the shortest end of a section starts that is enough. It parts no numbered list, and no line from what it introduces. */
function startOfEnd(
  { document }: Source,
  pieces: readonly Piece[],
  weights: readonly number[],
  wanted: number,
): number {
  let [at, tokens] = [pieces.length, 0];
  const isJoined = (above: Piece | undefined, piece: Piece | undefined): boolean =>
    above !== undefined &&
    (isHeading(above.node) ||
      (above.list
        ? above.list === piece?.list && above.list.kind === "OrderedList"
        : /[:：]\W*$/.test(sourceOf(document, above).slice(-8))));
  while (at > 0 && (tokens < wanted || isJoined(pieces[at - 1], pieces[at]))) tokens += weights[--at] ?? 0;
  return at;
}

/** `spans` are in the order of the text. */
function lengthWithin(spans: readonly Span[], { start, end }: Span): number {
  const near = spans.slice(Math.max(0, countBefore(spans, start) - 1), countBefore(spans, end));
  return sum(near.map((span) => Math.max(0, Math.min(end, span.end) - Math.max(start, span.start))));
}
