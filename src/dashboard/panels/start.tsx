import type { VNode } from "preact";
import { grouped } from "../../base/text/numbers";
import type { AgentId } from "../../config/agent-ids";
import type { UsageResult } from "../../features/usage/result";
import * as wording from "../../features/usage/wording";
import { Figures } from "../parts/figures";
import { Panel } from "../parts/panel";

const MOST_FILES = 5;

/** What an agent's logs say of its always-loaded context: its share of the bill, and whether what it points to is read. */
export function Start({ usage, agent }: { usage?: UsageResult; agent: AgentId }): VNode | null {
  const logged = usage?.agents.find((one) => one.agent === agent);
  if (!usage || !logged) return null;
  const [start, project] = wording.startLines(logged);
  const [share, ...rest] = start?.split(" ") ?? [];
  const files = usage.linkedFiles.filter((file) => file.agent === agent);
  const rows = files.slice(0, MOST_FILES).map((file) => ({
    label: file.path + (file.sessionsBefore > 0 ? ` (${wording.newnessOf(file)})` : ""),
    figure: `read in ${wording.readOf(file)}`,
  }));
  if (share === undefined && rows.length === 0) return null;
  return (
    <div class={share !== undefined && rows.length > 0 ? "row columns" : "row"}>
      {share !== undefined && (
        <Panel name="start" title={`Billed in ${wording.periodOf(usage)}`}>
          <p class="total">
            <strong>{share}</strong> {rest.join(" ")}
          </p>
          {project && <p class="quiet">{project}</p>}
        </Panel>
      )}
      {rows.length > 0 && (
        <Panel name="linked" title="Files that loaded text points to">
          <Figures title="The least read first" rows={rows} />
          {files.length > MOST_FILES && <p class="quiet">The tree has {grouped(files.length - MOST_FILES)} more.</p>}
        </Panel>
      )}
    </div>
  );
}
