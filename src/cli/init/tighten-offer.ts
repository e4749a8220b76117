import { attempted } from "../../base/errors";
import { printable } from "../../base/text/printable";
import { tighteningOf } from "../../features/ratchet/ratchet";
import { loweringsOf } from "../../features/ratchet/tightening";
import type { Cli } from "../cli";

/** After a trim was written: the command that keeps what it saved. Empty where the budgets do so already. */
export function tightenOffer(cli: Cli, config?: string): string {
  const analysis = cli.analysis({ config });
  const tightening = attempted(() => tighteningOf(analysis));
  if (!tightening?.lowered.length) return "";
  const command = `token-budget init --tighten${config === undefined ? "" : ` --config ${config}`}`;
  const offer = analysis.workspace.configDocument
    ? `"${command}". It lowers the budget of ${loweringsOf(tightening)}.`
    : `"token-budget init". It sets budgets a little above today's totals, and "init --tighten" lowers them after the next trim.`;
  return `To keep this saving, run ${printable(offer)}\n`;
}
