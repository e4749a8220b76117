import type { VNode } from "preact";
import { tokensIn } from "../../audit/labels";
import { dollars, labelled, percent } from "../../base/text/numbers";
import { printable } from "../../base/text/printable";
import type { UsageResult } from "../../features/usage/result";
import { LIST_PRICES, paceOf, requestsPerMonth } from "../../features/usage/wording";
import type { Cost as Prices } from "../../vscode/worker/dashboard";
import { useKept } from "../editor";
import { CommandButton } from "../parts/command-button";
import { NumberField } from "../parts/number-field";
import { Panel } from "../parts/panel";
import type { Summary } from "../../vscode/dashboard-protocol";

export function Cost({ report, cost, usage }: { report: Summary; cost: Prices; usage?: UsageResult }): VNode {
  const { tokens, uncached, cached, requestsPerMonth: configured, isRateSet } = cost;
  const logged = usage?.agents.find(({ agent }) => agent === report.agent);
  const loggedRate = logged && requestsPerMonth(logged);
  const share = logged?.cacheShare ?? 1;
  const withCache =
    cached === undefined || uncached === undefined ? undefined : cached * share + uncached * (1 - share);
  const [rate, setRate] = useKept("rate");
  const requests = rate?.configured === configured ? rate.typed : isRateSet ? configured : (loggedRate ?? configured);
  const priced = (amount: number | undefined, times = 1): string =>
    amount === undefined ? "no price" : labelled(amount * times, report.counter.kind, dollars);
  return (
    <Panel
      name="cost"
      title="Cost"
      aside={
        <span class="quiet">
          of {tokensIn(report, tokens)} tokens{tokens !== report.total && ", as this machine sends them"}
        </span>
      }
    >
      {uncached === undefined ? (
        <div class="absent">
          <p>No price is known for {printable(report.model)}. Pick another model, or give it a price in the config.</p>
          <CommandButton command="selectModel">Select Model</CommandButton>
        </div>
      ) : (
        <>
          <table>
            <thead>
              <tr>
                <td />
                <th scope="col">Uncached</th>
                <th scope="col" title="Read from the prompt cache. Writing to it is not included.">
                  {share === 1 ? "Cached" : `${percent(share)} cached`}
                </th>
              </tr>
            </thead>
            <tbody>
              <tr>
                <th scope="row">Per request</th>
                <td>{priced(uncached)}</td>
                <td>{priced(withCache)}</td>
              </tr>
              <tr class="strong">
                <th scope="row">Per month</th>
                <td>{priced(uncached, requests)}</td>
                <td>{priced(withCache, requests)}</td>
              </tr>
            </tbody>
          </table>
          <NumberField label="requests a month" value={requests} onChange={(typed) => setRate({ typed, configured })} />
          <p class="quiet">
            {logged && `Your logs show ${paceOf(logged)}. `}
            {LIST_PRICES}
          </p>
        </>
      )}
    </Panel>
  );
}
