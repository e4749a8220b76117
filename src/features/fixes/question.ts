import type { Auditor } from "../../audit/auditor";
import { labelledTokens } from "../../base/text/numbers";
import type { FixPlanRequest } from "./fix-plan";
import { fixPrompt } from "./prompt";
import { listed } from "./steps/titles";

export interface Question {
  readonly prompt: string;
  /** What the user is told before it is sent: "~9,100 tokens: the text of AGENTS.md, and …". */
  readonly contents: string;
}

export function questionFor(auditor: Auditor, request: Pick<FixPlanRequest, "to" | "by" | "agent">): Question {
  const prompt = fixPrompt(auditor, request);
  // Read from the prompt itself, so that what is said cannot differ from what is sent.
  const files = Array.from(prompt.matchAll(/^⟦FILE (.+?) · /gm), ([, name = ""]) => name);
  const counter = auditor.measure().measurements[0]?.counter;
  const size = counter ? `${labelledTokens(counter.count(prompt), "estimate")}: ` : "";
  const texts = files.length > 0 ? `the text of ${listed(files)}, ` : "";
  return {
    prompt,
    contents: `${size}${texts}any long skill descriptions, and the names of the project's folders and pages`,
  };
}
