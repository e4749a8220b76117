import { TokenBudgetError } from "../../../base/errors";
import type { QueryAnswer, QueryArguments, QueryName } from "../../worker/queries";
import type { Folder } from "../state/folder";

/** As `Folder.ask`, but it throws where there is no answer. */
export async function answerOf<Name extends QueryName>(
  folder: Folder,
  name: Name,
  ...args: QueryArguments<Name>
): Promise<QueryAnswer<Name>> {
  const answer = await folder.ask(name, ...args);
  if (answer !== undefined) return answer;
  throw new TokenBudgetError(folder.failure?.message ?? "Measuring was stopped, so there is no plan.");
}
