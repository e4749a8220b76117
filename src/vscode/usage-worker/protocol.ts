// What the extension host and the thread that reads logs say to each other.
import type { UsageResult } from "../../features/usage/result";

/** A workspace folder whose sessions are followed. The host always sends the whole list. */
export interface Followed {
  readonly id: string;
  readonly path: string;
  /** The `tokenBudget.*` settings that are set, not yet checked. */
  readonly settings: unknown;
  /** The id of a session to keep among those that are told of. */
  readonly picked?: string;
}

/** Its `sessions` are only those that have a `detail`. */
export type UsageMessage = { readonly id: string } & ({ readonly usage: UsageResult } | { readonly fault: string });
