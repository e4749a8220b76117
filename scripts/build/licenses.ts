// Writes dist/licenses.txt: the licence of every npm package that has code in a bundle.
import type { Metafile } from "esbuild";
import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

export function writeLicenses(metafiles: readonly Metafile[]): void {
  writeFileSync("dist/licenses.txt", licensesOf(metafiles));
}

export function licensesOf(metafiles: readonly Metafile[]): string {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const bundled = new Set(folders.map((folder) => realpathSync(folder)));
  const embedded = [...bundled].flatMap((folder) => embeddedIn(folder, bundled));
  const notices = [...new Set([...bundled, ...embedded])].map(noticeOf).sort();
  return ["Token Budget bundles these npm packages.\n", ...notices].join(`\n${"=".repeat(80)}\n`);
}

/** A package that ships as a bundle itself, as minimatch does, holds dependencies that esbuild never sees. */
function embeddedIn(folder: string, bundled: ReadonlySet<string>): string[] {
  const manifest = join(folder, "package.json");
  const { resolve } = createRequire(manifest);
  const dependencies = Object.keys(JSON.parse(readFileSync(manifest, "utf8")).dependencies ?? {}).map((name) => {
    const candidates = resolve.paths(`${name}/`)!.map((modules) => join(modules, name));
    return realpathSync(candidates.find(existsSync)!);
  });
  if (dependencies.some((dependency) => bundled.has(dependency))) return [];
  return dependencies.flatMap((dependency) => [dependency, ...embeddedIn(dependency, new Set([...bundled, folder]))]);
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map(read);
  if (texts.length === 0 && !license) throw new Error(`${name} is bundled but states no licence. Do not ship it.`);
  return `${[`${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n")}\n`;
}
