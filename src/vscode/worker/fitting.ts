import { sentText } from "../../agents/entry";
import { DoesNotFitError } from "../../window/does-not-fit";
import { fitContext } from "../../features/window-plan/fit-context";
import { fitSummaryOf } from "../../features/window-plan/wording";
import { measurementFor, type Latest } from "./latest";
import type { ReportKey } from "./report-key";

/** The text that the budget judges, which leaves out this machine's own files. */
export function sharedText(latest: Latest, key: ReportKey): string | undefined {
  const measurement = measurementFor(latest, key);
  return measurement && sentText(measurement.project.entries);
}

/** An edit can make the fit impossible while its preview is open, which then says why. */
export function fittedText(latest: Latest, key: ReportKey): string | undefined {
  const measurement = measurementFor(latest, key);
  try {
    return measurement && fitContext(measurement).text;
  } catch (error) {
    if (error instanceof DoesNotFitError) return `${error.message}\n`;
    throw error;
  }
}

export function fitSummary(latest: Latest, key: ReportKey): string | undefined {
  const measurement = measurementFor(latest, key);
  return measurement && fitSummaryOf(fitContext(measurement));
}
