import { childOf } from "../files/paths";
import { grouped } from "../text/numbers";
import type { Agent } from "./agent";
import { excerpt, wrapped, type Entry } from "./entry";
import type { Scan } from "./scan";
import { offsetAtByte } from "./shared/caps";
import { projectFolders } from "./shared/walk";

const MAX_BYTES = 32_768;

export const codex: Agent = {
  id: "codex",
  name: "Codex",
  evidence: "verified",
  version: "0.177.3",
  defaultModel: "gpt-6.3-astra",
  ownFiles: ["AGENTS.md", "AGENTS.override.md", ".codex"],
  fixedPrompt: () => ({ model: "gpt-6.3-astra", o200kTokens: 5245 + 4817 }),

  async load(scan) {
    const opening = `# AGENTS.md instructions for ${scan.cwd}\n\n<INSTRUCTIONS>\n`;
    return wrapped(await projectDocs(scan), opening, "\n</INSTRUCTIONS>", "\n\n");
  },
};

/** One file from each folder. The cap is shared and spent from the root down, so the deepest file loses. */
async function projectDocs(scan: Scan): Promise<Entry[]> {
  const entries: Entry[] = [];
  let bytesLeft = MAX_BYTES;
  for (const folder of projectFolders(scan)) {
    const document =
      (await scan.read(childOf(folder, "AGENTS.override.md"))) ?? (await scan.read(childOf(folder, "AGENTS.md")));
    if (!document?.text.trim()) continue;
    const cut = offsetAtByte(document, bytesLeft);
    const reason = `Codex reads ${grouped(MAX_BYTES)} bytes of AGENTS.md files in all (project_doc_max_bytes).`;
    bytesLeft -= document.bytes.length;
    entries.push({
      kind: "instructions",
      tier: "always",
      path: document.path,
      document,
      reason: folder === scan.cwd ? "in the start folder" : "in a folder above the start folder",
      parts: cut > 0 ? [excerpt(document, { start: 0, end: cut })] : [],
      lost: cut < document.text.length ? [{ start: cut, end: document.text.length, reason }] : [],
    });
  }
  return entries;
}
