import { runAdvice } from "../../base/advice";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import {
  identityOf,
  isSameConfig,
  isSameServer,
  personalSnapshotPath,
  projectSnapshotPath,
  readSnapshot,
  type Recording,
} from "./snapshot";
import type { McpSupport, Measured, Tool } from "./support";

/** An entry for each of an agent's MCP servers, from the snapshots. Nothing is started. */
export function mcpEntries(scan: Scan, mcp: McpSupport | undefined, cacheFolder?: string): Entry[] {
  const servers = (mcp?.servers(scan) ?? []).filter(({ isDisabled }) => !isDisabled);
  if (!mcp || servers.length === 0) return [];
  const recordings = readRecordings(scan, cacheFolder);

  const measured: Measured[] = [];
  const unmeasured: Entry[] = [];
  for (const server of servers) {
    const { name, path, plugin, allowsTool } = server;
    const identity = identityOf(scan, server);
    // A plugin's author takes the snapshot in the plugin's folder, where the server's name has no prefix.
    const isAuthors = (recording: Recording): boolean =>
      plugin !== undefined && name.endsWith(`:${recording.name}`) && isSameConfig({ ...recording, name }, identity);
    const offer = recordings.find((recording) => isSameConfig(recording, identity) || isAuthors(recording))?.offer;
    if (offer) {
      measured.push({ ...server, ...offer, tools: offer.tools.filter((tool) => allowsTool(tool.name)) });
      continue;
    }
    const hasChanged = recordings.some((recording) => isSameServer(recording, identity));
    const state = hasChanged ? "whose config has changed since its snapshot" : "with no snapshot";
    const reason = `an MCP server ${state}: ${runAdvice("mcp snapshot", "Snapshot MCP Servers")} to measure it`;
    unmeasured.push({ kind: "mcp", tier: "always", path, name, plugin, reason, parts: null });
  }

  const entries: Entry[] = [];
  for (const server of measured) {
    const { what, ...sent } = mcp.send(server, measured, scan);
    const { path, name, plugin } = server;
    const textWith = (...tools: Tool[]): string => mcp.send({ ...server, tools }, measured, scan).parts.join("");
    const tools = server.tools.map((tool) => ({
      name: tool.name,
      // A second copy adds the tool's own text, and none of what comes once for the server.
      weigh(count: (text: string) => number): number {
        const alone = textWith(tool);
        const isDropped = sent.lost?.some(({ text }) => text?.includes(alone));
        return isDropped ? 0 : Math.max(0, count(textWith(tool, tool)) - count(alone));
      },
    }));
    entries.push({ kind: "mcp", path, name, plugin, tools, reason: `an MCP server: ${what}`, ...sent });
  }
  return [...entries, ...unmeasured];
}

function readRecordings(scan: Scan, cacheFolder?: string): Recording[] {
  const paths = [projectSnapshotPath(scan.root)];
  if (scan.at.isPersonal && cacheFolder) paths.push(personalSnapshotPath(scan.root, cacheFolder));
  const all: Recording[] = [];
  for (const path of paths) {
    const { recordings, problem } = readSnapshot(scan, path);
    if (problem) scan.unreadable(path, problem);
    all.push(...recordings);
  }
  return all;
}
