import { clientModel } from "../../agents/models";
import { sharedModel } from "../../audit/agent-model";
import { Passes } from "../../audit/passes";
import { lookOnly } from "../../audit/selection";
import { attempted } from "../../base/errors";
import { Choices } from "../../config/choices";
import { absolutePath } from "../../files/paths";
import { listModels } from "../../models/catalog";
import type { Model } from "../../models/model";
import type { CounterDescription } from "../../tokens/counter";
import { measurementFor, type Latest } from "./latest";
import type { ReportKey } from "./report-key";

export interface ModelChoice extends Model {
  readonly counter: CounterDescription;
  /** The agent has it when none is picked. */
  readonly isDefault: boolean;
}

/** Each with the window that this agent gives it, which may be smaller than the model's own. */
export function models(latest: Latest, key: ReportKey): ModelChoice[] {
  const { analysis, audit, choices } = latest;
  const agent = measurementFor(latest, key)?.agent;
  if (!agent) return [];
  const { root, home } = audit.workspace;
  const scan = new Passes(analysis.memo).project(lookOnly(absolutePath(key.cwd, root, home)));
  const unpicked = new Choices(audit.workspace, { ...analysis.options, pickedModels: undefined }, agent.id);
  const usual = attempted(() => sharedModel(agent, scan, unpicked).model);
  return listModels(choices.ownModels).map(({ id, tokenizer }) => ({
    ...(id === usual?.id ? usual : clientModel(agent, scan, id, choices.ownModels).model),
    counter: analysis.machine.counters.describe(tokenizer, choices.shared("claudeCounter")),
    isDefault: id === usual?.id,
  }));
}
