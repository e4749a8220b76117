import { setImmediate as nextTurn } from "node:timers/promises";
import type { Analysis } from "../../analysis";
import type { Audit } from "../../audit/audit";
import type { Measurement } from "../../audit/measurement";
import { attempted } from "../../base/errors";
import type { Choices } from "../../config/choices";
import type { Unwatched } from "./folder-source";
import { isSameReport, type ReportKey } from "./report-key";
import type { BackgroundSearch } from "./search";

/** What a query is answered from. */
export interface Latest {
  /** Its files hold the unsaved text. */
  readonly analysis: Analysis;
  /** The last one that succeeded. */
  readonly audit: Audit;
  /** Of that audit, so they can be asked while the config is broken. */
  readonly choices: Choices;
  readonly isLocal: boolean;
  readonly search: BackgroundSearch;
  readonly unwatched: Unwatched;
}

export function measurementFor({ audit }: Latest, key: ReportKey): Measurement | undefined {
  return audit.measurements.find(({ report }) => isSameReport(report, key));
}

/** Lets waiting keys in, and says whether the audit has outlasted them. Long work asks this between its parts. */
export async function isStillCurrent({ analysis, audit }: Latest): Promise<boolean> {
  await nextTurn();
  return attempted(() => analysis.measure()) === audit;
}
