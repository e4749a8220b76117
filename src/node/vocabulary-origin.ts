// Where the Claude vocabulary comes from, and how its files are fetched and checked.
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { advice } from "../base/advice";
import { messageOf, TokenBudgetError } from "../base/errors";
import type { ClaudeGeneration } from "../tokens/claude/vocabulary";

export interface OriginFile {
  readonly generation: ClaudeGeneration;
  readonly name: string;
  readonly url: string;
  readonly bytes: number;
  readonly sha256: string;
}

const CTOK_DATA =
  "https://raw.githubusercontent.com/sanderland/ctok/70872fd4981dc5990267923235b4114535bb4473/ctok/data";

/** ctok (MIT, by Sander Land) at a pinned commit. Moving the pin needs a new `FORMAT_VERSION`. */
export const CTOK_FILES: readonly OriginFile[] = [
  {
    generation: "claude_v3",
    name: "pieces_v3.json",
    url: `${CTOK_DATA}/pieces_v3.json`,
    bytes: 3_637_657,
    sha256: "db4bf1474d51e3474779a27bcc417b894289438e9d26c8a8bad6e800e76ae311",
  },
  {
    generation: "claude_v4_7",
    name: "pieces_v4_7.json",
    url: `${CTOK_DATA}/pieces_v4_7.json`,
    bytes: 1_085_865,
    sha256: "f027eb7228d1ac21c743d61963ecfdc5993e18c2cc4153fdd2f92d900776cf19",
  },
];

export interface DownloadOptions {
  readonly signal?: AbortSignal | undefined;
  /** How long the server may stay silent. */
  readonly patienceMs: number;
  readonly onBytes: (received: number) => void;
}

export async function download(file: OriginFile, options: DownloadOptions): Promise<string> {
  let bytes;
  try {
    bytes = await receive(file, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    // Node's fetch says only "fetch failed", and gives the reason as the cause.
    const reason = messageOf(error instanceof Error && error.cause ? error.cause : error) || messageOf(error);
    throw new TokenBudgetError(`Could not download ${file.url}: ${reason}. ${howToInstallOffline()}`, { cause: error });
  }
  if (await isPinned(bytes, file)) return new TextDecoder().decode(bytes);
  throw new TokenBudgetError(
    `The download of ${file.url} does not have the pinned SHA-256; a proxy may have changed it. ${howToInstallOffline()}`,
  );
}

function howToInstallOffline(): string {
  const names = CTOK_FILES.map(({ name }) => name).join(" and ");
  const install = advice({
    cli: 'run "token-budget vocab install claude --from DIR"',
    editor: 'run this command again and choose "Take it from a folder"',
  });
  return `If you are offline or behind a proxy, save ${names} from that address in a folder, then ${install}.`;
}

async function receive(
  file: OriginFile,
  { signal, patienceMs, onBytes }: DownloadOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const stop = new AbortController();
  const silence = setTimeout(() => stop.abort(new Error("the server stopped answering")), patienceMs);
  try {
    const response = await fetch(file.url, { signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    const bytes = new Uint8Array(file.bytes);
    let received = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      if (received + part.value.length > file.bytes) throw new Error("it is larger than the pinned file");
      bytes.set(part.value, received);
      received += part.value.length;
      silence.refresh();
      onBytes(received);
    }
    return bytes.subarray(0, received);
  } finally {
    clearTimeout(silence);
    stop.abort();
  }
}

/** The folder holds the file itself, or is a checkout of ctok. */
export async function readFromFolder(file: OriginFile, folder: string): Promise<string> {
  for (const path of [join(folder, file.name), join(folder, "ctok", "data", file.name)]) {
    const stats = await stat(path).catch(() => undefined);
    if (!stats?.isFile()) continue;
    const bytes = stats.size === file.bytes ? await read(path) : undefined;
    if (bytes && (await isPinned(bytes, file))) return new TextDecoder().decode(bytes);
    throw new TokenBudgetError(`${path} does not have the pinned SHA-256. Save it again, unchanged, from ${file.url}`);
  }
  throw new TokenBudgetError(`There is no ${file.name} in ${folder}. Save it there from ${file.url}`);
}

async function read(path: string): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return await readFile(path);
  } catch (error) {
    throw new TokenBudgetError(`Could not read ${path}: ${messageOf(error)}`, { cause: error });
  }
}

async function isPinned(bytes: Uint8Array<ArrayBuffer>, file: OriginFile): Promise<boolean> {
  return Buffer.from(await crypto.subtle.digest("SHA-256", bytes)).toString("hex") === file.sha256;
}
