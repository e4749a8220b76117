// Works out what the edited files held before, and so whether an event grew the context.
import { readFileSync } from "node:fs";
import { hashOf } from "../../agents/mcp/fingerprint";
import { agentById } from "../../agents/registry";
import type { EditHook } from "../../agents/shared/edit-hook";
import { Analysis } from "../../analysis";
import { attempted } from "../../base/errors";
import { fieldsOf } from "../../features/hook/event";
import { growthBy, type Growth } from "../../features/hook/warning";
import { childOf, isWithin } from "../../files/paths";
import { corePath } from "../../node/core-path";
import { withRepository } from "../../node/git";
import { writeAtomically } from "../../node/write-atomically";
import type { Cli } from "../cli";
import { editedContext } from "./edited-context";

type Contents = Uint8Array | null;

export async function warningAfter(
  cli: Cli,
  { agent, startVariable = "" }: EditHook,
  event: Readonly<Record<string, unknown>>,
): Promise<string | undefined> {
  const { cwd, root, edits } = editedContext(event, cli.process.cwd(), cli.machine.home);
  if (edits.length === 0) return undefined;
  const started = corePath(cli.process.env[startVariable] ?? cwd);
  // A work tree that the session has entered may lie inside the folder that it started in.
  const start = isWithin(corePath(root), started) ? started : corePath(cwd);
  // No total depends on the search of subfolders.
  const analysis = new Analysis(cli.machine, { cwd: start, searched: { paths: [], isComplete: false } });

  const before = new Map<string, Contents>();
  const untold: string[] = [];
  for (const { path, undo } of edits) {
    const text = undo(readFileSync(path, "utf8"));
    if (text === undefined) untold.push(corePath(path));
    else before.set(corePath(path), text === null ? null : Buffer.from(text));
  }
  const committed = await atHead(cli, analysis, untold);
  for (const [at, path] of untold.entries()) before.set(path, committed[at] ?? null);

  const growths = growthBy(analysis, agentById(agent), before);
  const seen = await exchangeSizes(cli, [agent, analysis.workspace.root], event.session_id ?? event.sessionId, growths);
  // Growth since HEAD may be older than this event.
  const isNew = ({ key, size }: Growth): boolean => untold.length === 0 || size > Number(seen[key] ?? 0);
  return growths.find((growth) => growth.warning && isNew(growth))?.warning;
}

/** Null for a file that HEAD lacks. Empty where there is no HEAD. */
async function atHead(cli: Cli, { workspace }: Analysis, paths: readonly string[]): Promise<Contents[]> {
  const { root, hasGit } = workspace;
  if (!hasGit || !paths.some((path) => isWithin(root, path))) return [];
  return withRepository(root, cli.process.env, async (git) => {
    const files = git.filesAt(await git.commitOf("HEAD"));
    return git.reading(() => paths.map((path) => (isWithin(root, path) && files.stat(path) ? files.read(path) : null)));
  }).catch(() => []);
}

/** Stores the sizes, and gives those that this session stored last. The next session overwrites them. */
async function exchangeSizes(
  { machine: { cacheFolder } }: Cli,
  place: readonly string[],
  session: unknown,
  growths: readonly Growth[],
): Promise<Readonly<Record<string, unknown>>> {
  if (cacheFolder === undefined || session === undefined) return {};
  const path = childOf(cacheFolder, `hook/${hashOf(place.join("\n"))}.json`);
  const stored = fieldsOf(attempted(() => readFileSync(path, "utf8")));
  const sizes = Object.fromEntries(growths.map(({ key, size }) => [key, size]));
  await writeAtomically(path, JSON.stringify({ session, sizes })).catch(() => undefined);
  return stored.session === session ? fieldsOf(stored.sizes) : {};
}
