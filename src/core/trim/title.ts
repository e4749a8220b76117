import { labelled } from "../text/numbers";
import type { CounterKind } from "../tokens/counter";
import type { Effect } from "./fix";

/** `Turn "Release" into a skill (saves 812 tokens for Codex; no longer always sent; Cursor would lose the text)`. */
export function titleOf(action: string, effect: Effect, others: readonly Effect[], kind: CounterKind): string {
  const all = [effect, ...others];
  const hasFolders = all.some(({ cwd }) => cwd !== effect.cwd);
  const nameOf = ({ name, cwd }: Effect): string => (hasFolders && cwd !== "." ? `${name} in ${cwd}` : name);
  const tokens = (count: number): string => `${labelled(count, kind)} ${count === 1 ? "token" : "tokens"}`;

  const { saving, recovered } = effect;
  const change = saving < 0 ? `adds ${tokens(-saving)}` : `saves ${saving === 0 ? "nothing" : tokens(saving)}`;
  const uncut = `${nameOf(effect)} cuts off ${labelled(recovered, kind)} fewer tokens`;
  const losers = others.filter(({ text }) => text === "lost").map(nameOf);
  const clauses = [
    recovered > 0 ? `${uncut}, ${change}` : `${change} for ${nameOf(effect)}`,
    all.some(({ text }) => text === "on-demand") && "no longer always sent",
    losers.length > 0 && `${listed(losers)} would lose the text`,
  ];
  return `${action} (${clauses.filter(Boolean).join("; ")})`;
}

function listed(names: readonly string[]): string {
  if (names.length > 3) return `${names.slice(0, 2).join(", ")} and ${names.length - 2} more`;
  return [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
}
