import type { Auditor } from "../../audit/auditor";
import type { Measurement } from "../../audit/measurement";

/** One agent, with the older files and with today's. */
export interface Sides {
  readonly then: Auditor;
  readonly now: Auditor;
  readonly before: Measurement;
  readonly after: Measurement;
}
