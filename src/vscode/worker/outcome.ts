import { relative } from "pathe";
import type { Analysis } from "../../analysis";
import type { Audit } from "../../audit/audit";
import { attempted, messageOf } from "../../base/errors";
import { configErrorIn } from "../../config/parse";
import type { Failure, FolderNumbers } from "./protocol";

export function numbersOf({ workspace, measurements }: Audit): FolderNumbers {
  const { root, home, cwd, configDocument, picked } = workspace;
  const reports = measurements.map(({ report, localKeys, model, limits }) => ({
    ...report,
    localKeys,
    isBudgetDefault: limits.isBudgetDefault,
    couldUseVocabulary: model.tokenizer.startsWith("claude") && report.counter.kind === "estimate",
  }));
  return { root, openedRoot: picked?.openedRoot ?? root, home, cwd, configFile: configDocument?.path, reports };
}

export function failureOf(error: unknown, analysis: Analysis): Failure {
  const problems = configErrorIn(error)?.problems ?? [];
  const [first] = problems;
  const place = first?.file === undefined ? "" : `${relative(analysis.options.cwd, first.file)}:${first.line}: `;
  const configFile = first?.file ?? attempted(() => analysis.workspace.configDocument?.path);
  return { message: place + (first?.message ?? messageOf(error)), configFile, problems };
}
