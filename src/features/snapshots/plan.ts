import { advice } from "../../base/advice";
import type { Agent } from "../../agents/agent";
import { agentById, AGENTS } from "../../agents/registry";
import type { Scan } from "../../agents/scan";
import { TokenBudgetError } from "../../base/errors";
import { absolutePath } from "../../files/paths";
import { firstOfEach } from "../../base/lists";
import type { Auditor } from "../../audit/auditor";
import { ONLY } from "../../audit/inputs";
import { Passes } from "../../audit/passes";
import { lookOnly, startFoldersOf } from "../../audit/selection";
import { launchOf, type Launch } from "../../agents/mcp/launch";
import type { Connection, Server } from "../../agents/mcp/servers";
import {
  identityOf,
  isSameConfig,
  isSameServer,
  personalSnapshotPath,
  projectSnapshotPath,
  readSnapshot,
  type Identity,
} from "../../agents/mcp/snapshot";

/** One of the two snapshot files. */
export interface Destination {
  readonly scope: "project" | "user";
  readonly path: string;
  /** What it holds now that still matches a config. */
  readonly kept: readonly Identity[];
  /** What it holds now of servers that have been changed or removed. */
  readonly outdated: readonly Identity[];
}

export interface ScopedIdentity extends Identity {
  readonly scope: Destination["scope"];
}

/** One program to start or address to contact, however many configs name it. */
export interface Target {
  readonly name: string;
  readonly configs: ScopedIdentity[];
  /** As the first of them has it. */
  readonly written: Connection;
  readonly launch: Launch;
}

export interface Skipped extends Identity {
  readonly reason: string;
  /** It is meant to run, and cannot. */
  readonly isFailure: boolean;
}

/** What a snapshot would do. Making a plan starts nothing and writes nothing. */
export interface Plan {
  readonly root: string;
  readonly home: string;
  readonly targets: readonly Target[];
  readonly skipped: readonly Skipped[];
  readonly destinations: readonly Destination[];
  /** About the configs that could not be read. */
  readonly warnings: readonly string[];
}

/** A server as one agent sees it in one pass. */
interface Sighting {
  readonly identity: ScopedIdentity;
  readonly server: Server;
  readonly agent: Agent;
  /** Of this machine, from the same start folder. */
  readonly scan: Scan;
}

/** Covers every agent, or `options.agent`, from every start folder. */
export function planSnapshot({ memo, machine, workspace }: Auditor): Plan {
  const { root, home, cwd } = workspace;
  const passes = new Passes(memo);
  const { sightings, warnings } = findServers(passes);

  const scan = passes.personal(lookOnly(cwd));
  const destinations = [destinationAt(scan, "project", projectSnapshotPath(root), sightings)];
  if (machine.cacheFolder) {
    destinations.push(destinationAt(scan, "user", personalSnapshotPath(root, machine.cacheFolder), sightings));
  }
  return { root, home, ...sortOut(sightings), destinations, warnings };
}

/** The project's come first, so that a server which both passes see is the project's. */
function findServers(passes: Passes): { sightings: Sighting[]; warnings: string[] } {
  const agents = passes.options.agent === undefined ? AGENTS : [agentById(passes.options.agent)];
  const { folders } = startFoldersOf(passes.memo, ONLY);
  const sightings: Sighting[] = [];
  const warnings = new Set<string>();
  for (const scope of ["project", "user"] as const) {
    for (const run of folders.map(lookOnly)) {
      const scan = passes.personal(run);
      const reader = scope === "project" ? passes.project(run) : scan;
      for (const agent of agents) {
        for (const server of agent.mcp?.servers(reader) ?? []) {
          sightings.push({ identity: { ...identityOf(reader, server), scope }, server, agent, scan });
        }
      }
      if (scope === "user") for (const { message } of scan.notes) warnings.add(message);
    }
  }
  return { sightings, warnings: [...warnings] };
}

function sortOut(sightings: readonly Sighting[]): Pick<Plan, "targets" | "skipped"> {
  const targets = new Map<string, Target>();
  const skipped: Skipped[] = [];
  const keyOf = ({ identity: { name, path, fingerprint } }: Sighting): string =>
    JSON.stringify([name, path, fingerprint]);
  for (const { identity, server, scan } of firstOfEach(sightings, keyOf)) {
    const reason = whyOff(sightings.filter((other) => isSameServer(other.identity, identity)));
    if (reason) {
      skipped.push({ ...identity, reason, isFailure: false });
      continue;
    }
    try {
      const launch = launchOf(server, absolutePath(identity.path, scan.root, scan.home), scan);
      const key = JSON.stringify([server.name, launch.connection]);
      const target = targets.get(key) ?? { name: server.name, configs: [], written: server.connection, launch };
      target.configs.push(identity);
      targets.set(key, target);
    } catch (error) {
      if (!(error instanceof TokenBudgetError)) throw error;
      skipped.push({ ...identity, reason: error.message, isFailure: true });
    }
  }
  return { targets: [...targets.values()], skipped };
}

/** Agents share config files. A server that the user has turned off for any of them is not started unasked. */
function whyOff(sightings: readonly Sighting[]): string | undefined {
  const refusing = sightings.filter(({ server }) => server.isDisabled).map(({ agent }) => agent);
  const willing = sightings.find(({ agent }) => !refusing.includes(agent))?.agent;
  const [off] = refusing;
  if (!off) return undefined;
  if (!willing) return `it is turned off for ${off.name}`;
  const how = advice({
    cli: `run "token-budget mcp snapshot --agent ${willing.id}"`,
    editor: `turn it on for ${off.name} first`,
  });
  return `it is turned off for ${off.name}. To measure it for ${willing.name}, ${how}`;
}

function destinationAt(
  scan: Scan,
  scope: Destination["scope"],
  path: string,
  sightings: readonly Sighting[],
): Destination {
  const { recordings, problem } = readSnapshot(scan, path);
  if (problem) throw new TokenBudgetError(`${scan.display(path)} is left as it is, since ${problem}.`);
  const isKept = (recording: Identity): boolean => {
    const now = sightings.map(({ identity }) => identity).filter((identity) => isSameServer(identity, recording));
    return now.length > 0 ? now.some((identity) => isSameConfig(identity, recording)) : isStillNamed(scan, recording);
  };
  const kept = recordings.filter(isKept);
  return { scope, path, kept, outdated: recordings.filter((recording) => !kept.includes(recording)) };
}

/** For a server that this run did not come across, as it is another start folder's or another agent's. */
function isStillNamed(scan: Scan, { name, path }: Identity): boolean {
  const text = scan.readAsSaved(absolutePath(path, scan.root, scan.home))?.text ?? "";
  const asKeys = [`${JSON.stringify(name)}:`, `${JSON.stringify(name)} :`, `.${name}]`, `."${name}"]`, `name: ${name}`];
  return asKeys.some((key) => text.includes(key));
}
