// What the editor's surfaces can ask about a folder's latest audit. Arguments and answers are plain data.
import { sentText } from "../../agents/entry";
import type { AgentId } from "../../config/agent-ids";
import { AGENTS } from "../../agents/registry";
import type { PathPreview } from "../../features/paths/preview";
import { tighteningOf } from "../../features/ratchet/ratchet";
import { type Tightening } from "../../features/ratchet/tightening";
import type { Plan } from "../../features/snapshots/plan";
import { childOf, parentOf } from "../../files/paths";
import type { Finding } from "../../audit/report";
import { chatAnswer } from "./chat-answer";
import { budgetSource, listsFromSettings } from "./config-queries";
import { dashboardOf } from "./dashboard";
import { fitSummary, fittedText, sharedText } from "./fitting";
import { historyOf } from "./history";
import { isStillCurrent, measurementFor, type Latest } from "./latest";
import { models } from "./model-choices";
import { planning } from "./planning";
import { keyOf, type ReportKey } from "./report-key";
import { sinceHead } from "./since-head";
import { countSelection, editOfFix, fixes, outlines } from "./trimming";
import { addedBy, details, switchOf } from "./weight";

export const queries = {
  /** A report at a time, so that a key need not wait for all. Undefined when one has come between. */
  async addedFindings(latest: Latest): Promise<(ReportKey & { findings: Finding[] })[] | undefined> {
    const { analysis, audit } = latest;
    const found = [];
    for (const measurement of audit.measurements) {
      if (!(await isStillCurrent(latest))) return undefined;
      found.push({ ...keyOf(measurement.report), findings: analysis.addedFindings(measurement) });
    }
    return found;
  },

  models,

  ...planning,

  snapshotPlan: ({ analysis }: Latest): Plan => analysis.planSnapshot(),

  agents: (): { id: AgentId; name: string }[] => AGENTS.map(({ id, name }) => ({ id, name })),

  sentText: (latest: Latest, key: ReportKey): string | undefined => {
    const measurement = measurementFor(latest, key);
    return measurement && sentText((measurement.personal ?? measurement.project).entries);
  },

  sharedText,
  fittedText,
  fitSummary,
  outlines,
  countSelection,
  fixes,
  editOfFix,
  sinceHead,
  tightening: ({ analysis }: Latest): Tightening => tighteningOf(analysis),

  chatAnswer,
  budgetSource,
  listsFromSettings,
  previewPath: ({ analysis, unwatched }: Latest, path: string): PathPreview =>
    unwatched(() => analysis.previewPath(path)),

  /** Real paths. */
  async foldersWithContext({ audit: { workspace }, search }: Latest): Promise<string[]> {
    const { paths } = await search.finished(workspace.root);
    return paths.map((path) => parentOf(childOf(workspace.root, path)));
  },

  addedBy,
  details,
  switchOf,

  dashboard: dashboardOf,
  history: historyOf,

  stopSearch: ({ search }: Latest): void => search.stop(),
};

type Queries = typeof queries;
export type QueryName = keyof Queries;
export type QueryArguments<Name extends QueryName> = Queries[Name] extends (
  latest: never,
  ...rest: infer Rest
) => unknown
  ? Rest
  : never;
export type QueryAnswer<Name extends QueryName> = Awaited<ReturnType<Queries[Name]>>;
