export type Reply = string | { readonly fails: string } | { readonly hangs: true };

export interface Call {
  readonly args: readonly string[];
  readonly cwd: string;
  readonly question: string;
  /** Its own, and that of the child which it starts when it hangs. */
  readonly pids: readonly number[];
}

/** A program that gives these replies in turn, then the last again, and keeps its calls in calls.json beside it. */
export function standInClient(replies: readonly Reply[]): string {
  return `#!${process.execPath}
const fs = require("node:fs");
const args = process.argv.slice(2);
if (args.includes("mcp")) return console.log('[{"name":"my.server"}]');
if (args.includes("debug")) return console.log('{"models":[{"slug":"one"}]}');
const log = __dirname + "/calls.json";
const calls = fs.existsSync(log) ? JSON.parse(fs.readFileSync(log, "utf8")) : [];
const replies = ${JSON.stringify(replies)};
const reply = replies[calls.length] ?? replies.at(-1);
const pids = [process.pid];
if (reply.hangs) pids.push(require("node:child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"]).pid);
require("node:stream/consumers").text(process.stdin).then((question) => {
  fs.writeFileSync(log + ".new", JSON.stringify([...calls, { args, cwd: process.cwd(), question, pids }]));
  fs.renameSync(log + ".new", log);
  if (reply.fails) (console.error(reply.fails), (process.exitCode = 1));
  else if (!reply.hangs) console.log(reply);
});
`;
}
