import { spawnSync, type ChildProcess } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

/** How long a program gets to leave by itself, and again after it is asked to. */
const GRACE_MS = 1000;
const POLL_MS = 20;

/** Ends a program that leads its own process group, and all that it has started. */
export async function endTree(child: ChildProcess): Promise<void> {
  const { pid } = child;
  if (pid === undefined) return;
  if (process.platform === "win32") {
    killTree(child);
    return;
  }
  // Listed first: once a parent is gone, nothing ties a child in a group of its own to it.
  const others = [-pid, ...(hasExited(child) ? [] : descendantsOf(pid))];

  // Closing its input is the protocol's way to end a server, and the only one that reaches into a container.
  child.stdin?.end();
  await until(() => hasExited(child));
  let alive = signal(others, "SIGTERM");
  await until(() => (alive = signal(alive, 0)).length === 0);
  signal(alive, "SIGKILL");
  await until(() => hasExited(child));
}

/** The same at once, for when this process is about to exit. */
export function killTree(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  if (process.platform !== "win32") signal([-pid, ...(hasExited(child) ? [] : descendantsOf(pid))], "SIGKILL");
  else if (!hasExited(child)) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
}

function hasExited({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode !== null || signalCode !== null;
}

/** Gives those that are still there. */
function signal(ids: readonly number[], name: NodeJS.Signals | 0): number[] {
  return ids.filter((id) => {
    try {
      return process.kill(id, name);
    } catch {
      return false;
    }
  });
}

/** Empty where there is no `ps`, which leaves the process group to go by. */
function descendantsOf(pid: number): number[] {
  const { stdout, error } = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" });
  const rows = error ? [] : [...stdout.matchAll(/(\d+) +(\d+)/g)];
  const family = new Set([pid]);
  for (const parent of family)
    for (const [, id, parentId] of rows) if (Number(parentId) === parent) family.add(Number(id));
  return [...family].slice(1);
}

async function until(isDone: () => boolean): Promise<void> {
  for (let waited = 0; !isDone() && waited < GRACE_MS; waited += POLL_MS) await sleep(POLL_MS);
}
