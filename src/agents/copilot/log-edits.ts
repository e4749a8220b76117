// VS Code stores a chat as one object and a list of edits to it: `objectMutationLog.ts` in microsoft/vscode.
import { isFields, type Fields } from "../../base/text/frontmatter";
import { asItems } from "../logs/values";

const [WHOLE, SET, SPLICE, DELETE] = [0, 1, 2, 3];

/** It edits the rows that it is given. Older releases wrote the object alone. */
export function replayed(rows: readonly Fields[], onSkipped: () => void): Fields {
  let session: Fields = {};
  for (const row of rows) {
    const whole = row.kind === undefined ? row : row.kind === WHOLE && row.v;
    if (isFields(whole)) session = whole;
    else if (!applied(session, row)) onSkipped();
  }
  return session;
}

function applied(session: Fields, { kind, k, v, i }: Fields): boolean {
  const keys = asItems(k).map(String);
  const key = keys.pop();
  const holder = keys.reduce<unknown>(
    (at, name) => (isObject(at) && Object.hasOwn(at, name) ? at[name] : null),
    session,
  );
  if (key === undefined || key === "__proto__" || !isObject(holder)) return false;
  if (Array.isArray(holder) && !(Number(key) <= holder.length)) return false;
  if (kind === SET || kind === DELETE) holder[key] = v;
  else if (kind === SPLICE)
    holder[key] = asItems(holder[key])
      .slice(0, typeof i === "number" ? i : Infinity)
      .concat(asItems(v));
  else return false;
  return true;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
