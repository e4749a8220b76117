// Where this checkout and the next one would disagree about the shared context.
import type { Agent } from "../../agents/agent";
import { isCounted } from "../../agents/entry";
import { pathsIn } from "../../agents/shared/gather";
import type { Observation } from "../../audit/findings";
import { ONLY, optionsOf, workspaceOf, type AuditMemo } from "../../audit/inputs";
import type { Measurement } from "../../audit/measurement";
import { Passes } from "../../audit/passes";
import { strictly } from "../../audit/strict";
import { attempted, messageOf } from "../../base/errors";
import { isSameData, step } from "../../base/memo";
import { checkoutFiles, indexEntryOf, plainLinkTarget, shellWord, workTreeOf } from "../../files/checkout";
import { gitFoldersOf, readIndex, textAt } from "../../files/git-index";
import { compileIgnores, type IgnoreTest } from "../../files/gitignore";
import { absolutePath, below, childOf, foldersDownTo, isInRoot, parentOf } from "../../files/paths";
import { tracked } from "../../files/tracked";

export function checkoutObservations(memo: AuditMemo, { agent, limits, project, report }: Measurement): Observation[] {
  if (!workspaceOf(memo, ONLY).hasGit) return [];
  const ofRows = project.rows.flatMap(({ entry, path, target }) => {
    if (!entry.document || !isInRoot(path)) return [];
    return [...(target ? plainLinksTo(memo, path) : []), ...(isCounted(entry) ? ignored(memo, target ?? path) : [])];
  });
  const isSearchGated = limits.conditionalBudget !== undefined && agent.nestedNames?.length;
  return [
    ...ofRows,
    ...committedPersonalFiles(memo, agent, report.cwd),
    ...(isSearchGated ? unsearchedFolders(memo, ONLY) : []),
  ];
}

/** The project total leaves out a file such as CLAUDE.local.md, but once it is committed everyone's agent loads it. */
function committedPersonalFiles(memo: AuditMemo, { name, ownFiles }: Agent, cwd: string): Observation[] {
  const { root, home } = workspaceOf(memo, ONLY);
  const folders = foldersDownTo(absolutePath(`./${cwd}`, root, home), root);
  const noted = pathsIn(folders, ...ownFiles.filter((file) => file.endsWith(".local.md")))
    .filter((file) => attempted(() => tracked(memo).stat(file)) && indexEntryOf(memo, root, file))
    .map((file): Observation => {
      const path = below(root, file);
      const message = `${path} is committed, so ${name} loads it for everyone, but the project total leaves out personal files. Move its text to a shared file, or run "git rm --cached ${shellWord(path)}".`;
      return { code: "misread", path, line: 1, message, failsStrict: true };
    });
  return optionsOf(memo, ONLY).strict ? strictly(noted, []) : noted;
}

/** A submodule that is not checked out, or a folder that a sparse index leaves out, may hold conditional files. */
const unsearchedFolders = step((memo: AuditMemo, _: typeof ONLY): Observation[] => {
  const { workspace, isExcluded } = new Passes(memo);
  const files = checkoutFiles(memo, workspace.root);
  return [...(attempted(() => readIndex(tracked(memo), workspace.root)) ?? [])].flatMap(
    ([path, { kind }]): Observation[] => {
      const folder = childOf(workspace.root, path);
      if (kind === "file" || kind === "link" || isExcluded(folder)) return [];
      try {
        if (files.stat(folder)) files.list(folder);
        return [];
      } catch (error) {
        const message = `${path} cannot be searched for what conditionalBudget limits: ${messageOf(error)}, or add it to "exclude".`;
        return [{ code: "unreadable", path, line: 1, message }];
      }
    },
  );
}, isSameData);

function plainLinksTo(memo: AuditMemo, file: string): Observation[] {
  const { root } = workspaceOf(memo, ONLY);
  return foldersDownTo(childOf(root, file), root).flatMap((link): Observation[] => {
    const [path, target] = [below(root, link), plainLinkTarget(memo, root, link)];
    if (target === undefined) return [];
    const message = `${path} is a link in git, but a plain file in this checkout, so an agent on this machine gets only the name "${target}". The project total follows the link. Clone again with "git clone -c core.symlinks=true", which on Windows needs Developer Mode.`;
    return [{ code: "misread", path, line: 1, message }];
  });
}

const ignored = step((memo: AuditMemo, path: string): Observation[] => {
  const { root } = workspaceOf(memo, ONLY);
  const file = childOf(root, path);
  if (!isInRoot(path) || !isIgnoredByGit(memo, file) || indexEntryOf(memo, root, file)) return [];
  const message = `Git ignores ${path}, so it is counted here, but CI and your team will not see it. Commit it with "git add --force", or move it to your personal files.`;
  return [{ code: "git-ignored", path, line: 1, message }];
});

/** For a real path under the root, which need not exist. */
export function isIgnoredByGit(memo: AuditMemo, path: string): boolean {
  return ignoreTestOf(memo, parentOf(path))(path) === true;
}

/** For the real paths in a folder. The deepest file that has a rule for a path decides. */
const ignoreTestOf = step((memo: AuditMemo, folder: string): IgnoreTest => {
  const isTop = folder === workTreeOf(memo, workspaceOf(memo, ONLY).root, childOf(folder, ".gitignore"));
  const above = isTop ? undefined : ignoreTestOf(memo, parentOf(folder));
  const sources = [...(isTop ? personalIgnoreFiles(memo, folder) : []), childOf(folder, ".gitignore")];
  const text = sources.map((source) => textAt(tracked(memo), source)).join("\n");
  const own = text.trim() ? compileIgnores(text) : undefined;
  return (path) => own?.(below(folder, path)) ?? above?.(path);
});

function personalIgnoreFiles(memo: AuditMemo, workTree: string): string[] {
  const files = tracked(memo);
  const { home } = workspaceOf(memo, ONLY);
  const { common } = gitFoldersOf(files, workTree);
  const userFolder = absolutePath(`${memo.context.env.XDG_CONFIG_HOME || "~/.config"}/git`, home, home);
  const configs = [childOf(common, "config"), childOf(home, ".gitconfig"), childOf(userFolder, "config")];
  const named = configs.map((path) => /^\s*excludesfile\s*=\s*"?(.+?)"?\s*$/im.exec(textAt(files, path))?.[1]);
  const global = absolutePath(named.find(Boolean) ?? childOf(userFolder, "ignore"), workTree, home);
  return [global, childOf(common, "info/exclude")];
}
