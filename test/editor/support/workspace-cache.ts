import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * The editor reads a .code-workspace file and its cached copy at once, and starts from the copy. code-server keeps that copy
 * on the server, so both answers can arrive in one message. The file's is then dropped, and a workspace that was never
 * opened before stays without folders. With the copy in place, as after a first visit, either order gives the folders.
 */
export function cacheWorkspace(server, file) {
  const uri = `vscode-remote://${new URL(server.url).host}${file}`;
  const id = Buffer.from(uri).reduce((hash, code) => (hash * 31 + code) | 0, 149417);
  const folder = join(server.folder, "data/User/caches/CachedConfigurations/workspaces", id.toString(16));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "workspace.json"), JSON.stringify({ content: readFileSync(file, "utf8") }));
}
