import { absolutePath, below, nameOf } from "../files/paths";
import { wholeSchemas } from "./mcp/sending";
import { serversInFiles } from "./mcp/servers";
import { BRACED } from "./mcp/variables";
import { parsedOnce, type Document } from "../base/text/document";
import { asGlobs, asText } from "../base/text/fields";
import type { Agent } from "./agent";
import { excerpt, isEntry, type Entry, type Part } from "./entry";
import type { Scan } from "./scan";
import { pathsIn } from "./shared/gather";
import { firstOfEachName } from "./shared/hidden";
import { followImports, importedEntry, withPasted, type Import, type Reference } from "./shared/imports";
import { readDescribed, type Described } from "./shared/listed";
import { plainlyListed, plainSkills } from "./shared/offered";
import { instructionsByFolder, noteOn, ruleEntry } from "./shared/rules";
import { always, manual, whenMatching } from "./shared/triggers";

export const kiro: Agent = {
  id: "kiro",
  name: "Kiro",
  evidence: "second-hand",
  defaultModel: "claude-sonnet-5-5",
  ownFiles: [".kiro/steering", ".kiro/skills", ".kiro/settings/mcp.json"],
  nestedNames: ["AGENTS.md"],
  unmeasured: ["the resources of custom agents", "the text that Kiro puts around steering files"],
  authoring: {
    skillsFolder: ".kiro/skills",
    scopedRule: {
      folder: ".kiro/steering",
      extension: ".md",
      frontmatter: (globs) => [
        "inclusion: fileMatch",
        `fileMatchPattern: ${JSON.stringify(globs.length === 1 ? globs[0] : globs)}`,
      ],
    },
  },
  mcp: {
    servers: (scan) => serversInFiles(scan, ["~/.kiro/settings/mcp.json", ".kiro/settings/mcp.json"], [BRACED]),
    send: wholeSchemas,
  },

  load(scan) {
    const files: (Described & { key: string; isGlobal: boolean })[] = [];
    for (const [at, folder] of pathsIn([scan.cwd, scan.home], ".kiro/steering").entries()) {
      const found = readDescribed(scan, folder, /\.md$/);
      files.push(...found.map((file) => ({ ...file, key: below(folder, file.document.path), isGlobal: at > 0 })));
    }
    const steering: Entry[] = [];
    for (const file of firstOfEachName(scan, "Kiro", files, ({ key }) => key)) {
      steering.push(withFilesPasted(scan, byInclusion(scan, file, file.isGlobal)));
    }
    const skills = plainSkills(scan, "Kiro", pathsIn([scan.cwd, scan.home], ".kiro/skills"));
    return [...steering, ...instructionsByFolder(scan, "AGENTS.md"), ...skills];
  },
};

function byInclusion(scan: Scan, file: Described, isGlobal: boolean): Entry {
  const { fields } = file.frontmatter;
  const inclusion = nameOf(file.document.path) === "AGENTS.md" ? "always" : asText(fields.inclusion);
  const globs = asGlobs(fields.fileMatchPattern);
  const byName = (problem?: string): Entry => {
    if (problem)
      noteOn(scan, file, "inclusion", "not-loaded", `Kiro does not include ${file.slug} by itself: ${problem}.`);
    return ruleEntry(file, manual(`when you mention #${file.slug}`));
  };
  switch (inclusion) {
    case "manual":
      return byName();
    case "auto":
      if (!file.name || !file.description) return byName("auto needs a name and a description. Add them");
      return plainlyListed("rule", file, "its inclusion is auto");
    case "fileMatch":
      if (globs.length === 0) return byName("fileMatch needs a fileMatchPattern. Add one");
      if (isGlobal) return byName("fileMatch is reported not to work in global steering. Move it to the workspace");
      return ruleEntry(file, whenMatching(scan, scan.cwd, globs));
    default:
      return ruleEntry(
        file,
        always(inclusion === "always" ? "its inclusion is always" : "steering is always included by default"),
      );
  }
}

const fileReferencesIn = parsedOnce((text): Reference[] =>
  [...text.matchAll(/#\[\[file:([^\n[\]]+)\]\]/g)].map(({ 0: whole, 1: target = "", index }) => ({
    start: index,
    end: index + whole.length,
    target: target.trim(),
  })),
);

/** Puts each file that `#[[file:path]]` names in the reference's place. Those files are not searched in turn. */
function withFilesPasted(scan: Scan, entry: Entry): Entry {
  const { document, parts, tier, patterns } = entry;
  if (!document || !parts || tier === "listed") return entry;
  const imports = followImports(scan, document, {
    agentName: "Kiro",
    maxHops: 1,
    isUnmistakable: true,
    referencesIn: (importer) => (importer === document ? fileReferencesIn(importer) : []),
    resolve: (target) => absolutePath(target, scan.cwd, scan.home),
  });
  const pasted = (found: Import, file: Document): Entry => ({
    ...importedEntry(scan, found, file),
    tier,
    patterns,
    parts: [excerpt(file)],
  });
  const expand = (part: Part): Part[] => {
    if (typeof part === "string" || isEntry(part)) return [part];
    const inside = imports.filter((found) => found.document && found.reference.start >= part.start);
    return withPasted(document, part, inside, (found) => (found.document ? [pasted(found, found.document)] : []));
  };
  return { ...entry, parts: parts.flatMap(expand) };
}
