import { scrubberFor, scrubOffer } from "../../agents/mcp/scrub";
import { isSameConfig, type Recording } from "../../agents/mcp/snapshot";
import type { Destination, Plan, Target } from "../../features/snapshots/plan";
import type { Outcome, SnapshotResult } from "../../features/snapshots/wording";
import { askServer, type Patience } from "./client";
import { updateSnapshot } from "./update-snapshot";

const DEFAULT_TIMEOUT_MS = 30_000;
const SERVERS_AT_ONCE = 4;

export interface SnapshotOptions extends Partial<Patience> {
  readonly onOutcome?: (outcome: Outcome) => void;
}

/** Carries out a plan that the user has agreed to. Aborting rejects once all is ended, and writes nothing. */
export async function takeSnapshot(plan: Plan, options: SnapshotOptions = {}): Promise<SnapshotResult> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, signal, onOutcome } = options;
  const earlier = plan.destinations.flatMap(({ kept }) => kept);
  const outcomeOf = async (target: Target): Promise<Outcome> => {
    const { launch } = target;
    const answer = await askServer(launch, { timeoutMs, signal }, scrubberFor(launch, plan.root, plan.home));
    if ("offer" in answer) {
      return { target, offer: scrubOffer(answer.offer, scrubberFor(launch, plan.root, plan.home, answer.offer.tools)) };
    }
    const keepsEarlier = target.configs.every((config) => earlier.some((old) => isSameConfig(old, config)));
    return { target, failure: answer.failure, keepsEarlier };
  };

  const outcomes: Outcome[] = [];
  const waiting = plan.targets.entries();
  const workers = Array.from({ length: SERVERS_AT_ONCE }, async () => {
    for (const [at, target] of waiting) {
      const outcome = await outcomeOf(target);
      if (signal?.aborted) return;
      outcomes[at] = outcome;
      onOutcome?.(outcome);
    }
  });
  await Promise.all(workers);
  signal?.throwIfAborted();

  const written: Destination[] = [];
  for (const destination of plan.destinations) {
    const fresh = recordingsFor(destination, outcomes);
    if (await updateSnapshot(destination.path, fresh, destination.outdated)) written.push(destination);
  }
  return { outcomes, written };
}

function recordingsFor({ scope }: Destination, outcomes: readonly Outcome[]): Recording[] {
  return outcomes.flatMap((outcome) =>
    outcome.target.configs.flatMap((config) =>
      "offer" in outcome && config.scope === scope ? [{ ...config, offer: outcome.offer }] : [],
    ),
  );
}
