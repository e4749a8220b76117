import type { VNode } from "preact";
import { sum } from "../../base/lists";
import { labelled, percent } from "../../base/text/numbers";

export interface Segment {
  /** Its CSS class. */
  readonly paint:
    "prompt" | "project" | "user" | "reserve" | "free" | "memory" | "history" | "hooks" | "listing" | "tools";
  readonly label: string;
  readonly tokens: number;
  readonly isEstimate: boolean;
  /** What it is made of, for a tooltip. */
  readonly note?: string;
}

/** A stacked bar. Its legend says all that it does, so a screen reader skips it. */
export function Stack({ segments }: { segments: readonly Segment[] }): VNode {
  return (
    <div class="stack" aria-hidden="true">
      {segments
        .filter(({ tokens }) => tokens > 0)
        .map(({ paint, label, tokens }) => (
          <span key={label} class={`paint ${paint}`} title={label} style={{ flexGrow: tokens }} />
        ))}
    </div>
  );
}

export function Legend({ segments, whole }: { segments: readonly Segment[]; whole?: number }): VNode {
  const all = whole ?? sum(segments.map(({ tokens }) => tokens));
  return (
    <dl class="legend">
      {segments.map(({ paint, label, tokens, isEstimate, note }) => (
        <div key={label} title={note}>
          <dt>
            <span class={`swatch paint ${paint}`} />
            {label}
          </dt>
          <dd>
            {labelled(tokens, isEstimate && tokens > 0 ? "estimate" : "exact")}{" "}
            <span class="quiet">{percent(tokens / all)}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
