// What fills one session's window.
import { eventsOf } from "./bill";
import { heldFirst, predictionOf, type Today } from "./first-request";
import { sharesOf, stepsOf, type Share } from "./growth";
import type { SessionDetail } from "./result";
import type { Session } from "./sessions";
import type { Models } from "./weigher";

const MOST_TOOLS = 10;

/** Undefined for a session whose log gives no request's input. */
export function detailOf(
  session: Session,
  today: Today,
  models: Models,
): Omit<SessionDetail, "compactsAt"> | undefined {
  if (!session.requests.at(-1)?.input) return undefined;
  const steps = stepsOf(session);
  const held = heldFirst(session, today);
  const start = held.map(({ part, tokens }) => ({ part, tokens, request: 0 }));
  const [first] = steps;
  // A first figure that is from the end of a turn says little of the start.
  const billed = today.measurement && first?.changes.length === 0 && first.request.input;
  return {
    isJustCompacted: session.compactions.includes(session.requests.length),
    ...inWholeTokens(sharesOf(steps, start, models)),
    inputs: session.requests.map(({ input }) => input ?? 0),
    events: eventsOf(session, models),
    prediction: billed ? predictionOf(held, billed) : null,
  };
}

function inWholeTokens(shares: readonly Share[]): Pick<SessionDetail, "fill" | "tools"> {
  const fill = {
    client: 0,
    project: 0,
    personal: 0,
    hooks: 0,
    conditional: 0,
    conversation: 0,
    tools: 0,
    unexplained: 0,
  };
  const tools = new Map<string, { name: string; calls: number; tokens: number }>();
  // Each gets the step in the rounded running sum, so that none is negative and all add up to the bill.
  let [exact, given] = [0, 0];
  for (const { part, from, tokens } of shares) {
    const whole = Math.round((exact += tokens)) - given;
    given += whole;
    fill[part] += whole;
    if (part !== "tools" || typeof from !== "object" || tokens === 0) continue;
    const { name, calls, tokens: before } = tools.get(from.name) ?? { name: from.name, calls: 0, tokens: 0 };
    tools.set(name, { name, calls: calls + 1, tokens: before + whole });
  }
  return { fill, tools: [...tools.values()].sort((a, b) => b.tokens - a.tokens).slice(0, MOST_TOOLS) };
}
