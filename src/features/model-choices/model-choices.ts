import { clientModel } from "../../agents/models";
import { sharedModel } from "../../audit/agent-model";
import type { Auditor } from "../../audit/auditor";
import type { Measurement } from "../../audit/measurement";
import { Passes } from "../../audit/passes";
import { lookOnly } from "../../audit/selection";
import { attempted } from "../../base/errors";
import { Choices } from "../../config/choices";
import { absolutePath } from "../../files/paths";
import { listModels } from "../../models/catalog";
import type { Model } from "../../models/model";
import type { CounterDescription } from "../../tokens/counter";

export interface ModelChoice extends Model {
  readonly counter: CounterDescription;
  /** The agent has it when none is picked. */
  readonly isDefault: boolean;
}

/** Each with the window that this agent gives it, which may be smaller than the model's own. */
export function modelChoices(auditor: Auditor, { agent, report }: Measurement): ModelChoice[] {
  const { workspace } = auditor.measure();
  const scan = new Passes(auditor.memo).project(lookOnly(absolutePath(report.cwd, workspace.root, workspace.home)));
  const unpicked = new Choices(workspace, { ...auditor.options, pickedModels: undefined }, agent.id);
  const usual = attempted(() => sharedModel(agent, scan, unpicked).model);
  return listModels(unpicked.ownModels).map(({ id, tokenizer }) => ({
    ...(id === usual?.id ? usual : clientModel(agent, scan, id, unpicked.ownModels).model),
    counter: auditor.machine.counters.describe(tokenizer, unpicked.shared("claudeCounter")),
    isDefault: id === usual?.id,
  }));
}
