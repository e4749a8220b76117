import { relative } from "pathe";
import { absolutePath, childOf } from "../files/paths";
import { firstOfEach } from "../base/lists";
import { lineAt, type Document } from "../base/text/document";
import { asList } from "../base/text/fields";
import type { Agent } from "./agent";
import { excerpt, wrapped, type Entry } from "./entry";
import type { Scan } from "./scan";
import { pathsIn, readIfText } from "./shared/gather";
import { isPlainlyMissing } from "./shared/imports";
import { cannotSeeNamed, modelIn, readLayers, setting, type Setting } from "./shared/layers";
import { standIn } from "./shared/stand-in";
import { walk } from "./shared/walk";

const CONFIG = ".aider.conf.yml";

/** What each stands for moves with Aider's releases, so it names no model to count in. */
const MODEL_ALIAS =
  /^(?:sonnet|opus|haiku|4|4o|4-turbo|35-?turbo|3|deepseek|flash(?:-lite)?|r1|gemini(?:-exp)?|grok3)$/;

export const aider: Agent = {
  id: "aider",
  name: "Aider",
  evidence: "docs",
  defaultModel: "claude-sonnet-5-5",
  ownFiles: [CONFIG],
  unmeasured: ["the repository map", "files named with --read"],

  chosenModel(scan) {
    const model = modelIn(scan, settingOf(scan, "model"));
    return model && !MODEL_ALIAS.test(model.id) ? model : undefined;
  },

  load(scan) {
    const found = settingOf(scan, "read");
    const config = found && scan.read(found.path);
    const named: Entry[] = [];
    if (config) for (const typed of asList(found.value)) named.push(...read(scan, config, typed));
    const entries = firstOfEach(named, ({ document, path }) => document?.realPath ?? path);

    const conventions = childOf(scan.cwd, "CONVENTIONS.md");
    const realPath = scan.find(conventions)?.realPath;
    if (realPath && !entries.some(({ document }) => document?.realPath === realPath)) {
      const message = `Aider does not load CONVENTIONS.md by its name alone. Add it to read: in ${CONFIG}.`;
      scan.note({ code: "not-loaded", path: conventions, message });
    }
    return wrapped(entries, `${standIn(85)}\n`, `${standIn(42)}\n`);
  },
};

/** A key is taken whole from one config: the start folder's, else the git root's, else the home folder's. */
function settingOf(scan: Scan, key: string): Setting | undefined {
  const folders = [scan.home, ...(scan.at.hasGit ? [scan.root] : []), scan.cwd];
  return setting(readLayers(scan, pathsIn(folders, CONFIG), "yaml"), key);
}

/** A path is relative to the start folder, wherever the config is. A folder means every file under it. */
function read(scan: Scan, config: Document, typed: string): Entry[] {
  const path = absolutePath(typed, scan.cwd, scan.home);
  const key = Math.max(0, config.text.search(/^read\b/m));
  const line = lineAt(config, Math.max(key, config.text.indexOf(typed, key + "read".length)));
  const found = scan.find(path);
  if (!found && isPlainlyMissing(scan, path, typed, true)) {
    const message = `Aider does not load ${typed}: ${scan.display(path)} does not exist. Fix the path, or remove it.`;
    scan.note({ code: "not-loaded", path: config.path, line, message, failsStrict: true });
  } else if (!found) cannotSeeNamed(scan, "file", typed, config.path);
  const entries: Entry[] = [];
  for (const file of found?.stat.kind === "folder" ? walk(scan, path) : [{ path }]) {
    const document = readIfText(scan, file.path);
    if (!document) continue;
    entries.push({
      kind: "instructions",
      tier: "always",
      path: document.path,
      document,
      reason: `named by ${scan.display(config.path)}:${line}`,
      ...(found?.stat.kind === "file" && { listedIn: { document: config, key: "read", value: typed } }),
      parts: [`\n${relative(scan.root, document.realPath)}\n\`\`\`\n`, excerpt(document), "```\n"],
    });
  }
  return entries;
}
