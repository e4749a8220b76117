import { isCounted } from "../../../agents/entry";
import { setConfigKey } from "../../../config/edit";
import { CONFIG_FILE } from "../../../config/file-name";
import { absolutePath, childOf } from "../../../files/paths";
import type { Measurement } from "../../../audit/measurement";
import type { Workspace } from "../../../audit/workspace";
import { grouped } from "../../../base/text/numbers";
import { isEditable } from "../../markdown/protected";
import type { Change } from "../change";
import type { Proposal, Subject } from "../proposal";

/** On the finding that a budget is passed, which lies on the heaviest file. A flag's budget is not the config's. */
export function budgetProposals({ auditor, audit, realPath }: Subject): Proposal[] {
  const { workspace, measurements } = audit;
  return measurements.flatMap((measurement) =>
    measurement.report.findings.flatMap(({ code, path, target, line }): Proposal | [] => {
      if (absolutePath(target ?? path, workspace.root, workspace.home) !== realPath) return [];
      const { agent, report } = measurement;
      const raise = (key: "budget" | "fileBudget", needed: number): Proposal => {
        const [keys, limit] = [auditor.choices(agent.id).keysOf(key), roundedUp(needed)];
        const whose = keys.length > 1 ? `${report.name}'s` : "the";
        const action = `Raise ${whose} budget${key === "budget" ? "" : " for one file"} to ${grouped(limit)}`;
        return {
          id: `raise-budget:${keys.join(".")}:${limit}`,
          kind: "raise-budget",
          line,
          endLine: line,
          draft: () => {
            const change = configChange(workspace, keys, limit);
            return change && { action, change, scope: "project", raisedFor: report };
          },
        };
      };
      if (code === "over-budget" && auditor.options.budget === undefined) return raise("budget", report.total);
      return code === "over-file-budget" ? raise("fileBudget", heaviestFile(measurement)) : [];
    }),
  );
}

function heaviestFile({ report }: Measurement): number {
  return report.entries.find((entry) => entry.scope === "project" && isCounted(entry))?.tokens ?? 0;
}

/** To the next number with two significant digits: it passes, and still holds the line. */
function roundedUp(tokens: number): number {
  const step = 10 ** Math.max(1, String(tokens).length - 2);
  return (Math.floor(tokens / step) + 1) * step;
}

function configChange(workspace: Workspace, keys: readonly string[], limit: number): Change | undefined {
  const { configDocument: document, configFolder } = workspace;
  if (!document) return { created: { path: childOf(configFolder, CONFIG_FILE), text: setConfigKey("", keys, limit) } };
  if (!isEditable(document)) return undefined;
  const { text } = document;
  const replacements = [{ start: 0, end: text.length, text: setConfigKey(text, keys, limit) }];
  return { changed: { path: document.realPath, document, replacements } };
}
