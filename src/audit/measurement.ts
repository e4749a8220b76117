import type { Agent } from "../agents/agent";
import type { Entry } from "../agents/entry";
import type { ClientModel } from "../agents/models";
import type { Unseen } from "../agents/scan";
import type { Limits } from "../config/choices";
import type { Config } from "../config/schema";
import type { Model } from "../models/model";
import type { Counter } from "../tokens/counter";
import type { Observation } from "./findings";
import type { FixedPromptRow, Report } from "./report";
import type { Row } from "./rows";

/** What one pass loads for an agent. */
export interface Pass extends ClientModel {
  /** That of its model. The personal pass may have another model than the project's. */
  readonly counter: Counter;
  readonly fixedPrompt: FixedPromptRow | null;
  /** In the order that they are sent. `sentText` gives their text. */
  readonly entries: readonly Entry[];
  readonly rows: readonly Row[];
  /** What was noticed while they were read. */
  readonly noted: readonly Observation[];
  /** Their paths are as reports give them. */
  readonly unseen: readonly Unseen[];
  readonly isSearchPartial: boolean;
}

/** A report with all that it was made from, for the features that need text and ranges as well as numbers. */
export interface Measurement {
  readonly report: Report;
  readonly agent: Agent;
  readonly model: Model;
  readonly counter: Counter;
  readonly limits: Limits;
  readonly severities: Config["severity"];
  readonly project: Pass;
  readonly personal?: Pass;
  /** The config keys whose values came from a pick or a setting, so that CI would use others. */
  readonly localKeys: readonly string[];
}
