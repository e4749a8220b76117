import type { Report } from "../../../audit/report";
import type { Measured, Summary } from "../../dashboard-protocol";
import type { LiveReport } from "../../worker/protocol";
import { cautionsOf } from "./cautions";
import { whyPersonalDiffers } from "./budget-status";

export interface PageSources {
  readonly script: string;
  readonly styles: string;
  readonly nonce: string;
}

/** The page holds no data, which comes by message. Only the two bundled files can load, and nothing can be fetched. */
export function dashboardHtml({ script, styles, nonce }: PageSources): string {
  const quoted = (text: string): string => `"${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content=${quoted(policy)}>
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Token Budget</title>
    <link rel="stylesheet" nonce=${quoted(nonce)} href=${quoted(styles)}>
  </head>
  <body>
    <script nonce=${quoted(nonce)} src=${quoted(script)}></script>
  </body>
</html>`;
}

/** What the page is told of a folder's reports. */
export function reportsView(
  report: LiveReport,
  reports: readonly LiveReport[],
  isRestricted: boolean,
): Pick<Measured, "report" | "reports" | "cautions"> {
  const { unmeasured } = report;
  const cautions = [
    ...cautionsOf({ isRestricted }, report),
    unmeasured.length > 0 ? `Not on disk, so not counted: ${unmeasured.join("; ")}.` : [],
    whyPersonalDiffers(report) ?? [],
  ].flat();
  return { report: summaryOf(report), reports: reports.map(summaryOf), cautions };
}

function summaryOf(report: Report): Summary {
  const summary: Summary & Partial<Record<"entries" | "findings", unknown>> = { ...report };
  delete summary.entries;
  delete summary.findings;
  return summary;
}
