// What was billed, at list prices.
import type { Billed, DatedRequest } from "../../agents/logs/thread";
import { sum } from "../../base/lists";
import { fastFactorOf, pricedAt } from "../../models/catalog";
import { costUsd } from "../../window/cost";
import type { SessionEvent, UsageSession } from "./result";
import type { Session } from "./sessions";
import { estimatedOutput, isOutputTooSmall } from "./sizes";
import type { Models } from "./weigher";

/** A cache that is kept for an hour costs twice the input to write: https://platform.claude.com/docs/en/about-claude/pricing */
const HOUR_CACHE_WRITE = 2;
/** Times the list price. `fast` is that of most models, and stands in where the catalog has none. */
const TIERS = { standard: 1, fast: 2, flex: 0.5 };

/** `count` calls of equal size, for a log that gives only their sum. */
type Charge = Billed & { readonly at: number; readonly count?: number };

export function billOf(session: Session, models: Models): Pick<UsageSession, "tokens" | "costUsd" | "isEstimate"> {
  const { sums } = session.threads[0];
  const charges: Charge[] = [...sums];
  let isEstimate = session.assumedTier !== undefined;
  for (const request of session.requests.concat(session.subagentRequests)) {
    const { at, passes, tier } = request;
    if (at <= (sums[0]?.at ?? -1)) continue;
    const model = models(request.model);
    const isTooSmall = isOutputTooSmall(request);
    isEstimate ||= isTooSmall || (tier === "fast" && model !== undefined && fastFactorOf(model) === undefined);
    if (passes) for (const pass of passes) charges.push({ ...pass, at });
    else charges.push(isTooSmall ? { ...request, output: estimatedOutput(request, model) } : request);
  }
  const total = (key: "cacheRead" | "cacheWrite" | "output"): number => charges.reduce((all, one) => all + one[key], 0);
  const [cacheRead, cacheWrite, output] = [total("cacheRead"), total("cacheWrite"), total("output")];
  const whole = sumIfKnown(charges.map(({ input }) => input));
  return {
    tokens:
      whole === null
        ? { input: null, cacheRead: null, cacheWrite: null, output }
        : { input: whole - cacheRead - cacheWrite, cacheRead, cacheWrite, output },
    costUsd: rounded(sumIfKnown(charges.map((charge) => priceOf(charge, models)))),
    isEstimate,
  };
}

/** Gives `tier` to the requests for which the log names none. */
export function assumeTier(session: Session, tier: Billed["tier"]): void {
  if (tier === undefined) return;
  const priced = (request: DatedRequest): DatedRequest => {
    if (request.tier) return request;
    session.assumedTier = tier;
    return { ...request, tier };
  };
  session.requests = session.requests.map(priced);
  session.subagentRequests = session.subagentRequests.map(priced);
}

/** False where the log has the size of a turn's last request, and not what all of its requests were billed. */
export function isBilledAsLogged({ input, passes }: DatedRequest): boolean {
  return input !== null && (passes?.some((pass) => pass.input === input) ?? true);
}

/** What one more token in each of these requests would have cost, at each one's average price for its input. */
export function pricePerToken(requests: readonly DatedRequest[], models: Models): number | null {
  return sumIfKnown(
    requests.map((request) => {
      const price = isBilledAsLogged(request) ? priceOf(request, models, 0) : null;
      return price === null || !request.input ? null : price / request.input;
    }),
  );
}

/** A cache was rebuilt when a request read from it less than half of what the one before had put there. */
export function eventsOf({ requests, compactions }: Session, models: Models): SessionEvent[] {
  const eventAt = (kind: SessionEvent["kind"], index: number, most = Infinity): SessionEvent => {
    const request = requests[index];
    if (!request?.input || !isBilledAsLogged(request)) return { kind, request: index, tokens: 0, costUsd: null };
    const tokens = Math.min(most, request.input) - request.cacheRead;
    const cacheWrite = Math.max(0, request.cacheWrite - tokens);
    const hourCacheWrite = Math.min(cacheWrite, request.hourCacheWrite ?? 0);
    const paid = priceOf(request, models);
    const ifCached = priceOf({ ...request, cacheRead: request.cacheRead + tokens, cacheWrite, hourCacheWrite }, models);
    return {
      kind,
      request: index,
      tokens,
      costUsd: paid === null || ifCached === null ? null : rounded(paid - ifCached),
    };
  };
  const rebuilds = requests.flatMap(({ input, cacheRead }, index) => {
    const before = requests[index - 1];
    if (!input || !before?.input || before.cacheRead + before.cacheWrite === 0 || compactions.includes(index))
      return [];
    const cached = Math.min(input, before.cacheRead + before.cacheWrite);
    return cacheRead < cached / 2 ? eventAt("cache-rebuild", index, before.input) : [];
  });
  return [...compactions.map((index) => eventAt("compaction", index)), ...rebuilds].sort(
    (a, b) => a.request - b.request,
  );
}

function priceOf(charge: Charge, models: Models, output = charge.output): number | null {
  const { input, cacheRead, cacheWrite, hourCacheWrite = 0, count = 1, tier = "standard", at } = charge;
  const listed = models(charge.model);
  const model = listed && (at === 0 ? listed : pricedAt(listed, at));
  if (input === null || !listed || !model?.price) return null;
  const { price } = model;
  const cached = {
    cachedInputTokens: cacheRead / count,
    cacheWriteTokens: Math.min(cacheWrite / count, input / count - cacheRead / count),
  };
  const surcharge = (hourCacheWrite * (HOUR_CACHE_WRITE * price.input - (price.cacheWrite ?? price.input))) / 1e6;
  const factor = (tier === "fast" ? fastFactorOf(listed) : undefined) ?? TIERS[tier];
  return factor * (count * costUsd(input / count, output / count, model, cached) + surcharge);
}

export function sumIfKnown(numbers: readonly (number | null)[]): number | null {
  return numbers.includes(null) ? null : sum(numbers.map(Number));
}

/** Less the noise of floating point. */
export function rounded(dollars: number | null): number | null {
  return dollars === null ? null : Number(dollars.toFixed(8));
}
