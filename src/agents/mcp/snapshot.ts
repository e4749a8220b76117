// The snapshot's format, and where its two files are.
import * as v from "valibot";
import { runAdvice } from "../../base/advice";
import type { Scan } from "../scan";
import { childOf } from "../../files/paths";
import { sortedBy } from "../../base/lists";
import { parsedOnce } from "../../base/text/document";
import { asNumber, fieldAt } from "../../base/text/fields";
import { isFields, type Fields } from "../../base/text/frontmatter";
import { fingerprintOf, hashOf } from "./fingerprint";
import type { Server } from "./servers";
import type { Offer } from "./support";

export const SNAPSHOT_FILE = ".token-budget.mcp.json";
const FORMAT_VERSION = 1;

/** Of objects and lists. Schemas are walked by recursion, so there has to be a limit. */
const MOST_LEVELS = 512;
export const TOO_DEEP = `is nested past the limit of ${MOST_LEVELS} levels`;

/** One server as one config file has it. */
export interface Identity {
  readonly name: string;
  /** As a report gives it. */
  readonly path: string;
  readonly fingerprint: string;
}

export interface Recording extends Identity {
  readonly offer: Offer;
}

export interface Snapshot {
  readonly recordings: readonly Recording[];
  /** Why the file cannot be used, and how to fix that. */
  readonly problem?: string;
}

export function identityOf(scan: Scan, { name, path, connection }: Server): Identity {
  return { name, path: scan.display(path), fingerprint: fingerprintOf(connection) };
}

export function isSameServer(a: Identity, b: Identity): boolean {
  return a.name === b.name && a.path === b.path;
}

export function isSameConfig(a: Identity, b: Identity): boolean {
  return isSameServer(a, b) && a.fingerprint === b.fingerprint;
}

/** The file to commit. */
export function projectSnapshotPath(root: string): string {
  return childOf(root, SNAPSHOT_FILE);
}

/** For the servers that only this machine has. What a server offers can depend on its folder, so it is per project. */
export function personalSnapshotPath(root: string, cacheFolder: string): string {
  return childOf(cacheFolder, `mcp/${hashOf(root)}.json`);
}

export function readSnapshot(scan: Scan, path: string): Snapshot {
  const document = scan.readAsSaved(path);
  if (document) return parsed(document);
  const isThere = scan.find(path) !== undefined;
  return { recordings: [], ...(isThere && { problem: "it cannot be read as a file. Fix or remove it" }) };
}

/** The same recordings give the same text in any order. Configs that lead to the same answer share it. */
export function formatSnapshot(recordings: readonly Recording[]): string {
  const servers = new Map<string, Offer & { name: string; configs: Omit<Identity, "name">[] }>();
  const ordered = sortedBy(recordings, ({ name, path, fingerprint }) => `${name}\0${path}\0${fingerprint}`);
  for (const { name, path, fingerprint, offer } of ordered) {
    const { hasResources, instructions } = offer;
    const tools = sortedBy(offer.tools, (tool) => tool.name);
    const key = JSON.stringify([name, hasResources, instructions, tools]);
    const server = servers.get(key) ?? { name, configs: [], hasResources, instructions, tools };
    server.configs.push({ path, fingerprint });
    servers.set(key, server);
  }
  return `${JSON.stringify({ version: FORMAT_VERSION, servers: [...servers.values()] }, null, 2)}\n`;
}

const parsed = parsedOnce(parseSnapshot);

export function parseSnapshot(text: string): Snapshot {
  const damaged = (how: string): Snapshot => ({
    recordings: [],
    problem: `it is damaged (${how}). Restore it, or delete it and ${runAdvice("mcp snapshot", "Snapshot MCP Servers")}`,
  });
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return damaged(/^<{7} /m.test(text) ? "it has a merge conflict" : "it is not JSON");
  }
  const version = asNumber(fieldAt(value, "version")) ?? 0;
  if (version > FORMAT_VERSION) {
    return { recordings: [], problem: `it is in format ${version}, from a newer Token Budget. Update Token Budget` };
  }
  const result = v.safeParse(snapshotSchema(), value, { abortEarly: true });
  if (!result.success) return damaged(`${v.getDotPath(result.issues[0]) ?? "its top level"} is missing or wrong`);
  const deep = result.output.servers.flatMap(({ tools }) => tools).find(({ inputSchema }) => isTooDeep(inputSchema));
  if (deep) return damaged(`the schema of the tool ${deep.name} ${TOO_DEEP}`);
  const recordings = result.output.servers.flatMap(({ name, configs, ...offer }) =>
    configs.map((config) => ({ name, ...config, offer })),
  );
  return { recordings };
}

export function isTooDeep(schema: object): boolean {
  let level = [schema];
  for (let depth = 0; depth < MOST_LEVELS && level.length > 0; depth++) {
    level = level.flatMap<unknown>(Object.values).filter((value) => typeof value === "object" && value !== null);
  }
  return level.length > 0;
}

function snapshotSchema() {
  const tool = v.object({
    name: v.string(),
    description: v.string(),
    inputSchema: v.custom<Fields>(isFields),
    alwaysLoad: v.optional(v.boolean()),
  });
  const server = v.object({
    name: v.string(),
    configs: v.array(v.object({ path: v.string(), fingerprint: v.string() })),
    hasResources: v.boolean(),
    instructions: v.string(),
    tools: v.array(tool),
  });
  return v.object({ version: v.literal(FORMAT_VERSION), servers: v.array(server) });
}
