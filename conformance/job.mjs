import { parseArgs } from "node:util";

const text = { type: "string" };
const flag = { type: "boolean" };

const OPTIONS = {
  cwd: { ...text, default: "." },
  prompt: { ...text, default: "ORACLE_PROMPT say ok" },
  env: { ...text, multiple: true, default: [] },
  home: text,
  root: text,
  model: text,
  session: text,
  reads: text,
  keep: text,
  "keep-workspace": text,
  product: text,
  asker: text,
  "snapshot-mcp": flag,
  "no-git": flag,
  untrusted: flag,
  tty: flag,
  stdout: flag,
};

/** What the arguments of capture.mjs ask for. */
export function parseJob(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [client, workspace, ...extra] = positionals;
  const env = Object.fromEntries(values.env.map((pair) => pair.split(/=(.*)/s, 2)));
  return { ...values, client, workspace, extra, env };
}
