// The text of a project's first config.
import { namedModel } from "../../agents/models";
import type { Report } from "../../audit/report";
import { DEFAULT_BUDGET, DEFAULT_WARN_AT, parseBudget } from "../../config/budget";
import { TIGHT_WARN_AT } from "../../features/ratchet/headroom";
import type { MeasureFlags } from "../flags";

export type Budgets = Partial<Record<Report["agent"], number>>;

/** Each line that is commented out is valid once its slashes are removed. */
export function starterConfig(reports: readonly Report[], budgets: Budgets, flags: MeasureFlags): string {
  const largest = Math.max(0, ...Object.values(budgets));
  const { agent, model, budget = largest || DEFAULT_BUDGET } = flags;
  const parsed = parseBudget(budget);
  const pins = reports.map((report) => {
    const own = budgets[report.agent];
    return `    "${report.agent}": { "model": ${JSON.stringify(report.model)}${own ? `, "budget": ${own}` : ""} }`;
  });
  const active = `"activeAgents": [${agent ? JSON.stringify(agent.toLowerCase()) : '"claude", "codex"'}],`;
  const sharedModel = model && reports.length === 0 ? `\n  "model": ${JSON.stringify(namedModel(model).id)},` : "";
  return `{
  // The most tokens that an agent may load on every request: a number, or a share of the window such as "10%".
  // An agent's own budget below comes first. After a trim, "token-budget init --tighten" lowers them.
  "budget": ${JSON.stringify(parsed && "tokens" in parsed ? parsed.tokens : budget)},
  // The share of the budget from which the meter and the hook warn.
  "warnAt": ${largest > 0 ? TIGHT_WARN_AT : DEFAULT_WARN_AT},${sharedModel}

  // The most that one file may cost.
  // "fileBudget": 5000,

  // More files, folders and globs to count, as the agent "custom".
  // "paths": ["prompts/**/*.md"],

  // Without this, each agent that has a file of its own in the project is measured.
  ${agent ? active : `// ${active}`}

  // A pinned model keeps the numbers still when an agent's default changes. "token-budget models" lists them.
  "agents": ${pins.length > 0 ? `{\n${pins.join(",\n")}\n  }` : "{}"}
}
`;
}
