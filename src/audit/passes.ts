import type { Agent } from "../agents/agent";
import { exclusionTest, type NamedPath } from "../agents/named-paths";
import { NESTED_NAMES } from "../agents/registry";
import { Scan, type Environment } from "../agents/scan";
import { attempted } from "../base/errors";
import { isSameData, step } from "../base/memo";
import { Choices } from "../config/choices";
import type { ConfiguredPath } from "../config/schema";
import { checkoutFiles, committedIn, indexBytesOf } from "../files/checkout";
import { crawl } from "../files/crawl";
import { absolutePath, below, childOf, nameOf } from "../files/paths";
import { tracked } from "../files/tracked";
import { checkoutView, machineView, PROJECT_ROOT, projectView, type View } from "../files/views";
import { ONLY, optionsOf, workspaceOf, type AuditMemo } from "./inputs";
import type { MeasureOptions } from "./options";
import type { Workspace } from "./workspace";

/** Enough for most repositories, and a few milliseconds in any. */
export const QUICK_SEARCH_NAMES = 2500;
/** About as many files as that. */
const QUICK_INDEX_BYTES = 300_000;
const EMPTY_HOME = "/home/user";

/** Someone who has just installed an agent, and starts it in an empty folder. Only a fork has these folders. */
export const NEW_USER = { home: "/home/new-user", cwd: "/home/new-user/project" };

/** What differs from agent to agent within a pass. */
export type Run = Pick<Environment, "model" | "mode" | "count"> & {
  /** A real path. */
  readonly cwd: string;
};

export const searchOf = step((memo: AuditMemo, effort: "quick" | "complete") => {
  const { searched, searchAll, for: workedOn = [] } = optionsOf(memo, ONLY);
  const { root, config } = workspaceOf(memo, ONLY);
  const isBudgeted = [config, ...Object.values(config.agents ?? {})].some(
    (keys) => keys.conditionalBudget !== undefined,
  );
  const isThorough = effort === "complete" || searchAll === true || isBudgeted || workedOn.length > 0;
  // No total depends on a quick search, so it need not know what a sparse checkout leaves out.
  const files = isThorough ? checkoutFiles(memo, root) : tracked(memo);
  const found =
    (effort === "quick" && searched) ||
    crawl(files, root, NESTED_NAMES, { mostNames: isThorough ? Infinity : QUICK_SEARCH_NAMES });
  // A search skips what .gitignore names, but git can be forced to add that.
  if (!isThorough && (!found.isComplete || indexBytesOf(memo, root) > QUICK_INDEX_BYTES)) return found;
  const committed = committedNested(memo, ONLY).filter((path) => attempted(() => files.stat(childOf(root, path))));
  return { ...found, paths: [...new Set([...found.paths, ...committed])].sort() };
}, isSameData);

/** The files and folders in git's index that agents look for in subfolders. */
export const committedNested = step((memo: AuditMemo, _: typeof ONLY): readonly string[] => {
  const { committedNested: given } = optionsOf(memo, ONLY);
  if (given) return given;
  const nested = new Set<string>();
  for (const path of committedIn(memo, workspaceOf(memo, ONLY).root).keys()) {
    for (const [at, name] of path.split("/").entries()) {
      if (NESTED_NAMES.has(name)) nested.add(path.split("/", at + 1).join("/"));
    }
  }
  return [...nested];
}, isSameData);

const exclusionsOf = step((memo: AuditMemo, _: typeof ONLY) => {
  const workspace = workspaceOf(memo, ONLY);
  const choices = new Choices(workspace, optionsOf(memo, ONLY));
  return exclusionTest({ patterns: choices.shared("exclude") ?? [], base: choices.baseOf("exclude") }, workspace.home);
});

export type Scope = "project" | "personal" | "newUser";

const loaderStep = step(
  (
    memo: AuditMemo,
    _: string,
    scope: Scope,
    run: Run,
    load: (scan: Scan, ...args: never) => unknown,
    ...args: unknown[]
  ) => {
    const passes = new Passes(memo);
    const scan = passes[scope](run);
    return { scan, value: load(scan, ...(args as never)), isSearchPartial: passes.isSearchPartial };
  },
);

/**
 * The two ways of looking at a workspace: as everyone who checks it out does, and as this machine does. Each step makes
 * its own, so that the memo sees what the step reads.
 */
export class Passes {
  isSearchPartial = false;
  readonly workspace: Workspace;
  readonly options: MeasureOptions;
  readonly isExcluded: (path: string) => boolean;

  constructor(readonly memo: AuditMemo) {
    this.options = optionsOf(memo, ONLY);
    this.workspace = workspaceOf(memo, ONLY);
    this.isExcluded = exclusionsOf(memo, ONLY);
  }

  choices(agent?: Agent): Choices {
    return new Choices(this.workspace, this.options, agent?.id);
  }

  /** A scan whose remembered parts are steps. `run` must stay the same object from one change to the next. */
  withSteps(key: string, scope: Scope, run: Run): Scan {
    const asStep: Environment["asStep"] = (load, args) => {
      const loaded = loaderStep(this.memo, `${key} ${load.name} ${args.join(" ")}`, scope, run, load, ...args);
      this.isSearchPartial ||= loaded.isSearchPartial;
      return loaded as never;
    };
    return new Scan(Object.assign({}, this[scope](run).at, { asStep }));
  }

  project(run: Run): Scan {
    const { root, hasGit } = this.workspace;
    return scanOf(run, projectView(this.memo, root), {
      root: PROJECT_ROOT,
      hasGit,
      cwd: absolutePath(`./${below(root, run.cwd)}`, PROJECT_ROOT, EMPTY_HOME),
      home: EMPTY_HOME,
      env: {},
      platform: "linux",
      isPersonal: false,
      search: this.searchFrom(PROJECT_ROOT),
    });
  }

  personal(run: Run, view = machineView(this.memo)): Scan {
    const { env, platform, time, editorUserFolder } = this.memo.context;
    const { root, hasGit, home } = this.workspace;
    const search = this.searchFrom(root);
    return scanOf(run, view, {
      root,
      hasGit,
      cwd: run.cwd,
      home,
      env,
      platform,
      time,
      editorUserFolder,
      isPersonal: true,
      search,
    });
  }

  /** Paths are still given from the workspace's root. */
  newUser(run: Run): Scan {
    const place = { ...NEW_USER, root: this.workspace.root, hasGit: false, hasJustInstalled: true };
    return scanOf(run, machineView(this.memo), {
      ...place,
      env: {},
      platform: "linux",
      isPersonal: true,
      search: () => [],
    });
  }

  /** For what is read from this machine and still counts toward the shared total. */
  wholeCheckout(run: Run): Scan {
    return this.personal(run, checkoutView(this.memo, this.workspace.root));
  }

  /** The paths that the user named for an agent. They are read from this machine in both passes. */
  namedPaths(agent: Agent, choices: Choices): NamedPath[] {
    const { paths = [] } = this.options;
    if (paths.length > 0) return paths.map((path) => ({ path, base: this.workspace.cwd, reason: `named as ${path}` }));

    const configured = [
      ...((agent.id === "custom" && choices.shared("paths")) || []),
      ...(choices.only("paths") ?? []),
    ];
    return configured.map((item: ConfiguredPath) => {
      const named = typeof item === "string" ? { path: item } : item;
      const reason = `named as ${named.path} in the ${choices.local.has("paths") ? "settings" : "config"}`;
      return { ...named, base: choices.baseOf("paths"), reason };
    });
  }

  private searchFrom(spelledRoot: string): Environment["search"] {
    const { root } = this.workspace;
    return (name, effort = "quick") => {
      const { paths, isComplete } = searchOf(this.memo, effort);
      this.isSearchPartial ||= !isComplete;
      const isWanted = (path: string): boolean => effort === "complete" || !this.isExcluded(childOf(root, path));
      return paths.filter((path) => nameOf(path) === name && isWanted(path)).map((path) => childOf(spelledRoot, path));
    };
  }
}

/** Not spreads, which V8 makes many times slower when there are several. A key makes a few scans for each agent. */
function scanOf(run: Run, view: View, place: Omit<Environment, keyof View | "model" | "mode" | "count">): Scan {
  return new Scan(Object.assign({}, run, view, place));
}
