// The files that text may have gone to, by how an agent would come to read them.
import type { Auditor } from "../../audit/auditor";
import { ONLY, workspaceOf, type AuditMemo } from "../../audit/inputs";
import { excerptsOf, loadedBy, onDisk } from "../../audit/loaded";
import type { Measurement } from "../../audit/measurement";
import { attempted } from "../../base/errors";
import { isSameData, step } from "../../base/memo";
import { documentOf, type Document } from "../../base/text/document";
import { contains } from "../../base/text/ranges";
import { indexEntryOf } from "../../files/checkout";
import { crawl } from "../../files/crawl";
import type { Files } from "../../files/files";
import { absolutePath, below, childOf, isInRoot, isWithin, nameOf, parentOf } from "../../files/paths";
import { tracked } from "../../files/tracked";
import { isIgnoredByGit } from "../checkout/checkout";
import { sourceOf } from "../markdown/tree";
import { isPage, meaningsOf, namedIn, type Named } from "./named-files";

/** The search of the whole project stops at these. Files that the agent can reach are always searched. */
const MOST_NAMES = 100_000;
const MOST_BYTES = 16 * 2 ** 20;

export interface Page {
  readonly fate: "scoped" | "linked" | "unlinked";
  /** Relative to the root. */
  readonly path: string;
  readonly document: Document;
}

/** Each once, the best fate first. `formerly` are the files that were loaded, relative to the root. */
export function pagesOf(
  now: Auditor,
  after: Measurement,
  formerly: readonly string[],
  searched = allPages(now.memo, ONLY),
): Page[] {
  const { workspace, view, memo } = now;
  const { root, home } = workspace;
  const cwd = absolutePath(`./${after.report.cwd}`, root, home);
  const all = searched.map((path) => childOf(root, path));
  const files = loadedBy(after)
    .filter(({ row, scope }) => scope === "project" && isInRoot(row.target ?? row.path))
    .map((file) => ({ ...file, path: onDisk(workspace, file.row, file.document) }));
  const always = files.filter(({ row }) => row.entry.tier === "always");
  const loaded = new Set(always.map(({ path }) => path));

  const pages = new Map<string, Page>();
  let bytes = 0;
  const take = (fate: Page["fate"], paths: readonly string[]): Page[] =>
    paths.flatMap((asked) => {
      const { realPath: path, stat } = (bytes < MOST_BYTES && attempted(() => view.resolve(asked))) || {};
      if (path === undefined || stat?.kind !== "file" || stat.size > MOST_BYTES || !isWithin(root, path)) return [];
      // The team does not get a file that git ignores.
      const isShared = !isIgnoredByGit(memo, path) || indexEntryOf(memo, root, path);
      if (pages.has(path) || !isShared || (fate !== "unlinked" && loaded.has(path))) return [];
      const content = attempted(() => view.content(path, "saved"));
      if (!content) return [];
      bytes += fate === "unlinked" ? stat.size : 0;
      const page = { fate, path: below(root, path), document: documentOf(content, path, path) };
      pages.set(path, page);
      return page;
    });
  const namedBy = (file: string, names: readonly Named[]): string[] => {
    const folders = names.filter(({ name }) => !isPage(name)).flatMap((one) => meaningsOf(one, file, root, [cwd]));
    const linked = names.filter(({ isLink }) => isLink).flatMap((one) => meaningsOf(one, file, root));
    const named = names.filter(({ name }) => isPage(name));
    return [
      ...named.flatMap((one) => meaningsOf(one, file, root, [cwd])),
      // "In docs/agents/, read testing.md" names a file in two parts.
      ...named.flatMap((one) => meaningsOf(one, file, root, [...new Set(folders)])).filter((path) => known.has(path)),
      ...all.filter((path) => linked.includes(parentOf(path))),
    ];
  };
  const known = new Set(all);

  const skills = files.filter(({ row }) => row.entry.kind === "skill").map(({ path }) => parentOf(path));
  const isNested = (path: string): boolean =>
    after.agent.nestedNames?.includes(nameOf(path)) === true && isWithin(cwd, path) && parentOf(path) !== cwd;
  const scoped = take("scoped", [
    ...files.map(({ path }) => path),
    ...all.filter((path) => skills.some((folder) => folder !== root && isWithin(folder, path))),
    // The agent's own search may have stopped early.
    ...(after.project.isSearchPartial ? all.filter(isNested) : []),
  ]);
  const linked = take(
    "linked",
    always.flatMap(({ row, document, path }) => {
      const excerpts = excerptsOf(row);
      const names = namedIn(document).filter((one) => excerpts.some((excerpt) => contains(excerpt, one)));
      // What was imported need not be a page: a Makefile, a schema.
      const sent = excerpts.map((excerpt) => sourceOf(document, excerpt)).join("\n");
      const others = formerly.filter((one) => !isPage(one) && sent.includes(one)).map((one) => childOf(root, one));
      return [...others, ...namedBy(path, names), ...(row.target ? namedBy(childOf(root, row.path), names) : [])];
    }),
  );
  // An index page, a rule or a skill leads one step further.
  take(
    "linked",
    [...linked, ...scoped].flatMap(({ document }) => namedBy(document.path, namedIn(document))),
  );
  take("unlinked", [...formerly.map((path) => childOf(root, path)), ...all]);
  return [...pages.values()];
}

/** Relative to the root, shallow ones first. */
export function searchPages(files: Files, root: string): readonly string[] {
  const wanted = { has: (name: string, kind: string) => kind !== "folder" && isPage(name) };
  const { paths } = crawl(files, root, wanted, { mostNames: MOST_NAMES });
  return paths.toSorted((a, b) => a.split("/").length - b.split("/").length);
}

const allPages = step(
  (memo: AuditMemo, _: typeof ONLY) => searchPages(tracked(memo), workspaceOf(memo, ONLY).root),
  isSameData,
);
