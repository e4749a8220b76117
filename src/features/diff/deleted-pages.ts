// Text that was moved behind a link is lost with its page, and no total shows that.
import type { Auditor } from "../../audit/auditor";
import type { Observation } from "../../audit/findings";
import { excerptsOf, loadedBy, onDisk } from "../../audit/loaded";
import { attempted } from "../../base/errors";
import { firstOfEach } from "../../base/lists";
import { lineAt } from "../../base/text/document";
import { contains } from "../../base/text/ranges";
import { absolutePath, isInRoot } from "../../files/paths";
import { isMarkdown } from "../markdown/headings";
import { isThere } from "../references/project";
import { isPage, meaningsOf, namedIn } from "../removed/named-files";
import type { Sides } from "./sides";

/** One for each place where loaded text points to a page, or links to a folder of pages, that only the older files have. */
export function deletedPages({ then, now, after }: Sides): Observation[] {
  const { workspace } = now;
  const { root, home } = workspace;
  const cwd = absolutePath(`./${after.report.cwd}`, root, home);
  const stale = after.report.findings.filter(({ code }) => code === "stale-reference");
  const files = loadedBy(after).filter(
    ({ row, document }) => row.entry.tier !== "manual" && isInRoot(row.target ?? row.path) && isMarkdown(document),
  );
  const found = files.flatMap(({ row, document }) => {
    const [{ path, target }, excerpts] = [row, excerptsOf(row)];
    return (excerpts.length > 0 ? namedIn(document) : []).flatMap((named): Observation[] => {
      const { name, isLink, start } = named;
      if (!(isPage(name) || isLink) || !excerpts.some((excerpt) => contains(excerpt, named))) return [];
      const line = lineAt(document, start);
      // A name that is no link may be there to say that the page is gone.
      if (!isLink && !stale.some((one) => one.path === path && one.line === line && one.name === name)) return [];
      const paths = meaningsOf(named, onDisk(workspace, row, document), root, [cwd]);
      // A link means the nearest page of its name, whether or not the root has another.
      const page = isThere(now.memo, paths[0] ?? root) ? undefined : paths.find((one) => hadPage(then, one));
      if (page === undefined || paths.slice(0, paths.indexOf(page) + 1).some((one) => isThere(now.memo, one)))
        return [];
      const message = `This change deletes ${name}, which loaded text still points to. Restore the page, or fix the link.`;
      return [{ code: "stale-reference", path, ...(target && { target }), line, name, message }];
    });
  });
  return firstOfEach(found, ({ path, line, name }) => `${path}:${line} ${name}`);
}

function hadPage({ view }: Auditor, path: string): boolean {
  const { realPath, stat } = attempted(() => view.resolve(path)) ?? {};
  if (realPath === undefined) return false;
  if (stat?.kind !== "folder") return isPage(path);
  return attempted(() => view.files.list(realPath).some(({ name }) => isPage(name))) ?? false;
}
