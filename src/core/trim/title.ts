import { labelled } from "../text/numbers";
import type { CounterKind } from "../tokens/counter";
import type { Effect } from "./fix";
import type { Draft } from "./proposal";

/** `Turn "Release" into a skill (saves 812 tokens for Codex; no longer always sent; Cursor would lose the text)`. */
export function titleOf(draft: Draft, effect: Effect, others: readonly Effect[], kind: CounterKind): string {
  const all = [effect, ...others];
  const hasFolders = all.some(({ cwd }) => cwd !== effect.cwd);
  const nameOf = ({ name, cwd }: Effect): string => (hasFolders && cwd !== "." ? `${name} in ${cwd}` : name);
  const tokens = (count: number): string => `${labelled(count, kind)} ${count === 1 ? "token" : "tokens"}`;

  if (draft.raisedFor) return `${draft.action} (saves nothing; ${nameOf(effect)} is then within it)`;

  const { saving, recovered } = effect;
  const change = saving < 0 ? `adds ${tokens(-saving)}` : `saves ${saving === 0 ? "nothing" : tokens(saving)}`;
  const uncut = `${nameOf(effect)} cuts off ${labelled(Math.abs(recovered), kind)} ${recovered > 0 ? "fewer" : "more"} tokens`;
  const losers = others.filter(({ text }) => text === "lost").map(nameOf);
  const clauses = [
    recovered === 0 ? `${change} for ${nameOf(effect)}` : `${uncut}, ${change}`,
    all.some(({ text }) => text === "on-demand") && "no longer always sent",
    losers.length > 0 && `${listed(losers)} would lose the text`,
  ];
  return `${draft.action} (${clauses.filter(Boolean).join("; ")})`;
}

function listed(names: readonly string[]): string {
  if (names.length > 3) return `${names.slice(0, 2).join(", ")} and ${names.length - 2} more`;
  return [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
}
