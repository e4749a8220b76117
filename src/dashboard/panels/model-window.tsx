import type { VNode } from "preact";
import { sum } from "../../base/lists";
import { grouped, percent, short } from "../../base/text/numbers";
import { Panel } from "../parts/panel";
import { Legend, Stack } from "../parts/stack";
import { Status } from "../parts/status";
import type { Summary } from "../../vscode/dashboard-protocol";
import { windowSegments } from "../window-segments";

/** Below this share of the window, the always-loaded context is a sliver, and is drawn again at full width. */
const MAGNIFIED_BELOW = 0.4;

export function ModelWindow({ report }: { report: Summary }): VNode {
  const { contextWindow, directiveTokens, isConstrained } = report.window;
  const { alwaysLoaded, rest } = windowSegments(report);
  const segments = [...alwaysLoaded, ...rest];
  const excess = sum(segments.map(({ tokens }) => tokens)) - contextWindow;
  const share = directiveTokens / contextWindow;
  return (
    <Panel
      name="window"
      title={`The model’s ${short(contextWindow)} window`}
      aside={<span class="quiet">{percent(share)} is taken before you type</span>}
    >
      <div class="bars">
        <Stack segments={segments} />
        {share > 0 && share < MAGNIFIED_BELOW && (
          <>
            <svg class="lens" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
              <path d={`M0 0H${share}C${share} .9 1 .1 1 1H0Z`} />
            </svg>
            <Stack segments={alwaysLoaded} />
          </>
        )}
      </div>
      <Legend segments={segments} whole={contextWindow} />
      {isConstrained && (
        <p>
          <Status status="over">
            No room is left for a conversation{excess > 0 && `: the window is exceeded by about ${grouped(excess)}`}
          </Status>
        </p>
      )}
    </Panel>
  );
}
