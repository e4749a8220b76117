// What an agent is told after its edit. It holds none of the project's text, so it is always short.
import type { Agent } from "../../agents/agent";
import { isCounted } from "../../agents/entry";
import type { Auditor } from "../../audit/auditor";
import type { Report } from "../../audit/report";
import { measuredForTeam } from "../../audit/team";
import { firstOfEach, sum } from "../../base/lists";
import { grouped, labelled } from "../../base/text/numbers";
import type { Changes } from "../../files/overlay";
import { absolutePath, isWithin } from "../../files/paths";

export interface Growth {
  /** Of the agent and the start folder. */
  readonly key: string;
  /** With what caps truncate. */
  readonly size: number;
  /** Absent unless the edit grew it to near or over the budget, or past a cap. */
  readonly warning?: string;
}

/** The writer's own first, then the other agents that CI judges. `before` has the edited files as they were. */
export function growthBy(auditor: Auditor, writer: Agent, before: Changes): Growth[] {
  const { cwd, root, home } = auditor.workspace;
  const others = measuredForTeam(auditor).map(({ agent, report }) => {
    return { agent, folder: absolutePath(`./${report.cwd}`, root, home) };
  });
  const starts = [{ agent: writer, folder: cwd }, ...others];
  // A file outside the project, such as the agent's own memory, is in no budget but can pass a cap.
  const now = auditor.fork(new Map(), { user: [...before.keys()].some((path) => !isWithin(root, path)) });
  const then = now.fork(before);
  const keyOf = ({ agent, folder }: (typeof starts)[number]): string => `${agent.id} ${folder}`;
  return firstOfEach(starts, keyOf).map((start) => {
    const reportIn = (side: Auditor): Report => side.measureAgent(start.agent, start.folder).report;
    const is = reportIn(now);
    const lost = lostIn(is);
    const was = is.status === "ok" && lost === 0 ? is : reportIn(then);
    const [isGrown, isTruncated] = [is.total > was.total && is.status !== "ok", lost > lostIn(was)];
    const warning = isGrown || isTruncated ? warningOf(is, isTruncated ? lost : 0, writer) : undefined;
    return { key: keyOf(start), size: is.total + lost, warning };
  });
}

function lostIn({ entries }: Report): number {
  return sum(entries.filter(isCounted).map(({ lostTokens }) => lostTokens));
}

function warningOf({ name, total, budget, status, counter }: Report, lost: number, { authoring }: Agent): string {
  const tokens = (count: number): string => labelled(count, counter.kind);
  const standing = { ok: "within", near: "near", over: "over" }[status];
  const places = [
    authoring?.scopedRule && `a scoped rule in ${authoring.scopedRule.folder}`,
    authoring?.skillsFolder && `a skill in ${authoring.skillsFolder}`,
  ].filter(Boolean);
  return [
    `Token Budget: ${name} now loads ${tokens(total)} tokens on every request, ${standing} the budget of ${grouped(budget)}.`,
    ...(lost > 0 ? [`${tokens(lost)} more are past its cap, unsent.`] : []),
    `Put what only some tasks need in ${places.join(", ")} or a linked page.`,
  ].join(" ");
}
