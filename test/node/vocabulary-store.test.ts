import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { TokenBudgetError } from "../../src/base/errors";
import type { Counters } from "../../src/tokens/counter";
import { cacheFolder } from "../../src/node/cache-folder";
import { CTOK_FILES, type OriginFile } from "../../src/node/vocabulary-origin";
import {
  installClaudeVocabulary,
  isClaudeVocabularyInstalled,
  type InstallProgress,
} from "../../src/node/vocabulary-store";
import { ctokFile } from "../tokens/claude/made-up-vocabulary";

const FILES: Record<string, string> = {
  "pieces_v3.json": ctokFile({ pieces: ["⟨bow⟩hello⟨eow⟩"] }),
  "pieces_v4_7.json": ctokFile({ pieces: ["⟨bow⟩hel", "lo⟨eow⟩"] }),
};

const madeUpFile = (url = ""): string => FILES[url.slice(1)] ?? "";
const honestly: RequestListener = (request, response) => response.end(madeUpFile(request.url));

/** Starts a server on loopback, and pins the made-up files at its address. */
async function serve(listener: RequestListener): Promise<{ origin: OriginFile[]; stop: () => void }> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = (): void => server.close().closeAllConnections();
  onTestFinished(stop);
  const origin = CTOK_FILES.map(({ generation, name }) => ({
    generation,
    name,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${name}`,
    bytes: Buffer.byteLength(FILES[name]!),
    sha256: createHash("sha256").update(FILES[name]!).digest("hex"),
  }));
  return { origin, stop };
}

/** The counters of a process that has just started. */
async function freshCounters(): Promise<Counters> {
  vi.resetModules();
  return (await import("../../src/node/counters")).counters;
}

function folderOf(files: Record<string, string>, subfolder = ""): string {
  const folder = mkdtempSync(join(homedir(), "folder-"));
  mkdirSync(join(folder, subfolder), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, subfolder, name), text);
  return folder;
}

beforeEach(() => {
  process.env.TOKEN_BUDGET_CACHE = join(folderOf({}), "cache");
});

describe("counting with the vocabulary", () => {
  test("before an install it is an error that says how to install, and the same process counts after one", async () => {
    const counters = await freshCounters();
    expect(isClaudeVocabularyInstalled()).toBe(false);
    expect(() => counters.get("claude_v3", "vocabulary")).toThrow(/not installed.*"token-budget vocab install claude"/);

    await installClaudeVocabulary(await serve(honestly));

    expect(isClaudeVocabularyInstalled()).toBe(true);
    expect(counters.get("claude_v3", "vocabulary").count("hello")).toBe(1);
    expect(counters.get("claude_v4_7", "vocabulary").count("hello")).toBe(2);
  });

  test("an install changes nothing until claudeCounter asks for it", async () => {
    await installClaudeVocabulary(await serve(honestly));
    const counters = await freshCounters();
    expect(counters.get("claude_v3").kind).toBe("estimate");
    expect(counters.get("claude_v3", "vocabulary").kind).toBe("reconstructed");
  });

  test("a damaged cache is named as such, and installing again repairs it", async () => {
    const { origin } = await serve(honestly);
    const { folder } = await installClaudeVocabulary({ origin });
    for (const name of readdirSync(folder)) truncateSync(join(folder, name), 40);
    const counters = await freshCounters();
    expect(isClaudeVocabularyInstalled()).toBe(false);
    expect(() => counters.get("claude_v3", "vocabulary")).toThrow(/damaged.*vocab install claude/);

    await installClaudeVocabulary({ origin });
    expect(counters.get("claude_v3", "vocabulary").count("hello")).toBe(1);
  });
});

describe("downloading", () => {
  test("progress rises to the total over both files", async () => {
    const seen: InstallProgress[] = [];
    await installClaudeVocabulary({ ...(await serve(honestly)), onProgress: (progress) => seen.push(progress) });
    const totalBytes = Buffer.byteLength(Object.values(FILES).join(""));
    expect(seen[0]).toMatchObject({ file: "pieces_v3.json", totalBytes });
    expect(seen.at(-1)).toEqual({ file: "pieces_v4_7.json", receivedBytes: totalBytes, totalBytes });
  });

  test("installs that race leave one whole file for each generation", async () => {
    const { origin } = await serve(honestly);
    const [first] = await Promise.all([1, 2, 3].map(() => installClaudeVocabulary({ origin })));
    expect(readdirSync(first!.folder)).toHaveLength(2);
    expect(isClaudeVocabularyInstalled()).toBe(true);
  });

  test.each<[string, RequestListener, RegExp]>([
    ["is missing", (_, response) => response.writeHead(404).end(), /answered 404/],
    ["is altered", ({ url }, response) => response.end(madeUpFile(url).replace("hel", "gel")), /pinned SHA-256/],
    ["is cut short", ({ url }, response) => response.end(madeUpFile(url).slice(0, 20)), /pinned SHA-256/],
    ["is too large", ({ url }, response) => response.end(madeUpFile(url).repeat(2)), /larger than the pinned file/],
    ["stalls", (_, response) => response.write("{"), /stopped answering/],
  ])("nothing is stored when the second file %s", async (_fault, faulty, message) => {
    const { origin } = await serve((request, response) =>
      (request.url === "/pieces_v3.json" ? honestly : faulty)(request, response),
    );
    await expect(installClaudeVocabulary({ origin, patienceMs: 2000 })).rejects.toThrow(message);
    expect(existsSync(cacheFolder())).toBe(false);
  });

  test("offline, the error says how to install from a folder, and an earlier install stays", async () => {
    const { origin, stop } = await serve(honestly);
    await installClaudeVocabulary({ origin });
    stop();
    const install = installClaudeVocabulary({ origin });
    await expect(install).rejects.toThrow(TokenBudgetError);
    await expect(install).rejects.toThrow(/Could not download .* If you are offline.*--from DIR/);
    expect(isClaudeVocabularyInstalled()).toBe(true);
  });

  test("cancelling rejects with the signal's reason and stores nothing", async () => {
    const { origin } = await serve((_, response) => response.write("{"));
    const cancel = new AbortController();
    const onProgress = (): void => cancel.abort(new Error("cancelled"));
    await expect(installClaudeVocabulary({ origin, signal: cancel.signal, onProgress })).rejects.toThrow(/^cancelled$/);
    expect(existsSync(cacheFolder())).toBe(false);
  });

  test("a cache that cannot be written says how to move it", async () => {
    writeFileSync(cacheFolder(), "a file where the folder should be");
    await expect(installClaudeVocabulary(await serve(honestly))).rejects.toThrow(/Could not write.*TOKEN_BUDGET_CACHE/);
  });
});

describe("installing from a folder", () => {
  test.each(["", "ctok/data"])("takes the files in %j and makes no request", async (subfolder) => {
    const listener = vi.fn(honestly);
    await installClaudeVocabulary({ ...(await serve(listener)), from: folderOf(FILES, subfolder) });
    expect(isClaudeVocabularyInstalled()).toBe(true);
    expect(listener).not.toHaveBeenCalled();
  });

  test("names the file that is missing", async () => {
    await expect(installClaudeVocabulary({ from: folderOf({}) })).rejects.toThrow(/There is no pieces_v3.json in/);
  });

  test("refuses files other than the pinned ones", async () => {
    await expect(installClaudeVocabulary({ from: folderOf(FILES) })).rejects.toThrow(/pieces_v3.json.*pinned SHA-256/);
    expect(existsSync(cacheFolder())).toBe(false);
  });
});
