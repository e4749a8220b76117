import type { ModelChoice } from "../../features/model-choices/model-choices";
import { measurementFor, type Latest } from "./latest";
import type { ReportKey } from "./report-key";

export function models(latest: Latest, key: ReportKey): ModelChoice[] {
  const measurement = measurementFor(latest, key);
  return measurement ? latest.analysis.modelChoices(measurement) : [];
}
