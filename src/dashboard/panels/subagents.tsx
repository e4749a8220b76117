import type { VNode } from "preact";
import type { Plan } from "../../features/window-plan/plan";
import { tokensIn } from "../../audit/labels";
import { grouped } from "../../base/text/numbers";
import { printable } from "../../base/text/printable";
import { send } from "../editor";
import { Status } from "../parts/status";

const MODES = [
  { mode: "isolated", label: "Isolated", meaning: "Its own prompt, the context that it inherits and a hand-off" },
  { mode: "fork", label: "Fork", meaning: "A copy of the parent’s context and history" },
  { mode: "shared", label: "Shared", meaning: "The parent’s own context and history" },
] as const;

/** `fromParent` writes a count that includes the agent's own prompt. */
export function Subagents({ plan, fromParent }: { plan: Plan; fromParent: (count: number) => string }): VNode {
  return (
    <div class="subagents">
      <table aria-label="Tokens that each subagent starts with">
        <thead>
          <tr>
            <th scope="col">
              Subagents <span class="quiet">at their start, of {grouped(plan.subagentBudget)} each</span>
            </th>
            {MODES.map(({ mode, label, meaning }) => (
              <th key={mode} scope="col" title={meaning}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {plan.subagents.map(({ id, name, modes }) => (
            <tr key={id}>
              <th scope="row">
                <button type="button" class="link" onClick={() => send({ type: "open", entry: id, line: 1 })}>
                  {printable(name)}
                </button>
              </th>
              {MODES.map(({ mode }) => {
                const { tokens, status } = modes[mode];
                const count = mode === "isolated" ? tokensIn(plan, tokens) : fromParent(tokens);
                return (
                  <td key={mode}>
                    {status === "ok" ? (
                      count
                    ) : (
                      <Status status={status}>
                        {status} {count}
                      </Status>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
