import { attempted } from "../../base/errors";
import { loweringsOf, tighteningOf } from "../../features/ratchet/ratchet";
import type { Cli } from "../cli";

/** After a trim was written: the command that keeps what it saved, unless the budgets do so already. */
export function offerToTighten(cli: Cli, config?: string): void {
  const analysis = cli.analysis({ config });
  const tightening = attempted(() => tighteningOf(analysis));
  if (!tightening?.lowered.length) return;
  const command = `token-budget init --tighten${config === undefined ? "" : ` --config ${config}`}`;
  cli.say(
    analysis.workspace.configDocument
      ? `To keep this saving, run "${command}". It lowers the budget of ${loweringsOf(tightening)}.`
      : `To keep this saving, run "token-budget init". It sets budgets a little above today's totals, and "init --tighten" lowers them after the next trim.`,
  );
}
