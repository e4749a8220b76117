// A plan as it is saved, or as a model replies with it: JSON, which may have comments and words around it.
import { getNodeValue } from "jsonc-parser";
import { syntaxOf } from "../../config/syntax";
import { PLAN_LIMITS } from "./plan";
import { PlanError } from "./plan-error";

/** What `planFixes` takes as `plan`. It throws a `PlanError` for a text that holds none. */
export function planIn(text: string): unknown {
  const refuse = (reason: string): never => {
    throw new PlanError([{ reason }]);
  };
  if (text.length > PLAN_LIMITS.bytes) refuse("It is past the limit of 1 MiB.");
  // A model that thinks aloud gives its plan last.
  const opening = [...text.matchAll(/\{\s*(?:\/\/.*\s*)?"schemaVersion"/g)].at(-1)?.index;
  const isBare = /^\s*(?:[[{]|\/[/*])/.test(text) && /[\]}]\s*$/.test(text);
  const start = isBare ? 0 : (opening ?? text.indexOf("{"));
  if (start === -1) refuse('It holds no JSON. A plan is an object such as { "schemaVersion": 1, "steps": [] }.');
  const { tree, fault } = syntaxOf(text.slice(start), { allowsEscapes: true });
  const isPastEnd =
    !isBare && tree && fault && fault.offset >= tree.offset + tree.length && fault.offset < text.length - start;
  if (fault && !isPastEnd) {
    const line = text.slice(0, start + fault.offset).split("\n").length;
    refuse(`Line ${line}: ${fault.message.replace("config", "plan")}`);
  }
  return tree && getNodeValue(tree);
}
