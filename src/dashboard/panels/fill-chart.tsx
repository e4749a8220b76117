import type { VNode } from "preact";
import { grouped, plural, short } from "../../base/text/numbers";
import type { SessionDetail } from "../../features/usage/result";
import { eventLine, notableEvents } from "../../features/usage/wording";
import { across } from "../format";
import { useListbox } from "../parts/listbox";

const HEADROOM = 1.15;
/** A compaction point further above the fill than this would flatten it, and is left out. */
const LIMIT_IN_VIEW = 2.5;
/** In a longer session, a bar stands for the fullest of several requests. */
const MOST_BARS = 240;
const MOST_EVENTS = 4;

/** The billed input of each request. */
export function FillChart({ detail }: { detail: SessionDetail }): VNode {
  const { inputs, events, compactsAt } = detail;
  const notable = notableEvents(detail);
  const each = Math.ceil(inputs.length / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(inputs.length / each) }, (_, at) => {
    const [from, to] = [at * each, Math.min(inputs.length, (at + 1) * each)];
    const tokens = Math.max(...inputs.slice(from, to));
    const own = events.filter(({ request }) => request >= from && request < to);
    const which = to - from > 1 ? `Requests ${from + 1} to ${to}` : `Request ${to}`;
    const about = [`${which}: ${grouped(tokens)} tokens`, ...own.map(eventLine)].join(". ");
    return { key: String(from), tokens, about, mark: own[0]?.kind ?? "" };
  });
  const highest = Math.max(1, ...bars.map(({ tokens }) => tokens));
  const limit = compactsAt !== null && compactsAt <= highest * LIMIT_IN_VIEW ? compactsAt : 0;
  const top = Math.max(highest, limit) * HEADROOM;
  const { pointedAt, boxProps, optionProps } = useListbox({ name: "request", items: bars, first: bars.at(-1) });
  return (
    <div>
      <h3>Billed input of each request</h3>
      <div class="chart requests" {...boxProps} aria-label="The fill at each request" aria-orientation="horizontal">
        {bars.map((bar) => (
          <div
            key={bar.key}
            {...optionProps(bar)}
            class={`bar ${bar.mark} ${bar === pointedAt ? "pointed" : ""}`}
            aria-label={bar.about}
            style={{ "--height": across(bar.tokens / top) }}
          />
        ))}
        {limit > 0 && (
          <span class="limit" aria-hidden="true" style={{ bottom: across(limit / top) }}>
            compacts at {short(limit)}
          </span>
        )}
      </div>
      <p class="caption quiet" aria-hidden="true">
        {pointedAt?.about ??
          `${short(inputs[0] ?? 0)} to ${short(inputs.at(-1) ?? 0)} over ${plural(inputs.length, "request")}`}
      </p>
      <ul class="events" aria-label="Compactions and cache rebuilds">
        {notable.slice(-MOST_EVENTS).map((event) => (
          <li key={`${event.kind} ${event.request}`}>
            <span class={`swatch paint ${event.kind}`} />
            {eventLine(event)}
          </li>
        ))}
        {notable.length > MOST_EVENTS && (
          <li class="quiet">and {notable.length - MOST_EVENTS} earlier, marked in the chart</li>
        )}
      </ul>
    </div>
  );
}
