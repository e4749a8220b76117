// Context that a change adds and that cannot be counted, so that no total shows it.
import type { Unseen } from "../../agents/scan";
import type { Auditor } from "../../audit/auditor";
import type { Observation } from "../../audit/findings";
import type { Measurement } from "../../audit/measurement";
import { attempted } from "../../base/errors";
import { firstOfEach, newIn } from "../../base/lists";
import { documentOf, lineWith } from "../../base/text/document";
import { committedIn, submodulesIn } from "../../files/checkout";
import { textAt } from "../../files/git-index";
import { absolutePath, childOf } from "../../files/paths";
import type { Sides } from "./sides";

const WHAT: Record<Unseen["kind"], (name: string) => string> = {
  plugin: (name) => `The plugin ${name} is turned on here, and its files are not in the repository`,
  hook: (name) => `This ${name} hook adds what it prints to the context, and hooks are never run here`,
  import: (name) => `${name} is imported here, and is not among the files that the team shares`,
  file: (name) => `${name} is loaded by this setting, and is not among the files that the team shares`,
  link: (name) => `${name} is a link to something that is not in the repository`,
  submodule: (name) => `${name} is a submodule that no clone gets, since .gitmodules does not name it`,
  instructions: (name) => `${name} is loaded from the web, and nothing is fetched here`,
};

export function notMeasured(sides: Sides): Observation[] {
  const { then, now, before, after } = sides;
  const added = newIn(unseenBy(now, after), unseenBy(then, before), identityOf);
  return [...added, ...undeclaredSubmodules(sides)]
    .filter((unseen) => !isCountedByPaths(now, after, unseen))
    .map(({ kind, path, line = 1, name }) => {
      const entry = `{ "code": "not-measured", "name": ${JSON.stringify(name)} }`;
      const message = `${WHAT[kind](name)}, so its tokens cannot be counted. To accept it, add ${entry} to "ignore" in the config, or count its file with "paths".`;
      return { code: "not-measured", path, line, name, message };
    });
}

/** One that only moves to another file is not new. */
function identityOf({ kind, name, sources = [] }: Unseen): string {
  return [kind, name, ...sources].join("\n");
}

function unseenBy({ view, workspace }: Auditor, { project }: Measurement): Unseen[] {
  const lineIn = (path: string, text: string): number | undefined => {
    const file = absolutePath(path, workspace.root, workspace.home);
    const written = JSON.stringify(text).slice(1, -1);
    return attempted(() => lineWith(documentOf(view.content(file, "utf-8"), file, file), written));
  };
  // A server with no snapshot has an error of its own, since a snapshot can count it.
  const ofRows = project.rows.flatMap(({ path, entry: { kind, parts, name = path, commands = [name] } }) =>
    parts === null && (kind === "hook" || kind === "instructions")
      ? commands.map((source): Unseen => ({ kind, path, line: lineIn(path, source), name, sources: [source] }))
      : [],
  );
  return firstOfEach([...project.unseen, ...ofRows], identityOf);
}

/** Such a one is an empty folder in every clone. Declaring it on a fork shows whether the agent would look into it. */
function undeclaredSubmodules({ then, now, after }: Sides): Unseen[] {
  const { root, home } = now.workspace;
  const file = childOf(root, ".gitmodules");
  const text = textAt(now.view.files, file);
  const declared = new Set(submodulesIn(text).map(({ path }) => path));
  const wasEmpty = (folder: string): boolean | undefined =>
    attempted(() => then.view.files.stat(folder)?.kind === "folder" && then.view.files.list(folder).length === 0);
  const holesIn = ({ project }: Measurement): number =>
    project.noted.filter(({ code }) => code === "unreadable").length;

  return [...committedIn(now.memo, root)].flatMap(([path, { kind }]): Unseen[] => {
    if (kind !== "submodule" || declared.has(path) || wasEmpty(childOf(root, path))) return [];
    const declaring = new TextEncoder().encode(`${text}\n[submodule "${path}"]\npath = ${path}\n`);
    const cwd = absolutePath(`./${after.report.cwd}`, root, home);
    const measured = now.fork(new Map([[file, declaring]])).measureAgent(after.agent, cwd);
    return holesIn(measured) > holesIn(after) ? [{ kind: "submodule", path, name: path }] : [];
  });
}

/** Whether `paths` counts a file that a source names, or for a source that is one name, a file in a folder of that name. */
function isCountedByPaths(now: Auditor, after: Measurement, { kind, name, sources = [name] }: Unseen): boolean {
  const custom = now.measure().measurements.filter(({ agent }) => agent.id === "custom");
  const counted = [after, ...custom].flatMap(({ project }) =>
    project.rows.flatMap(({ entry, path, target = path }) => (entry.kind === "file" ? [`/${path}`, `/${target}`] : [])),
  );
  // What a path starts from is spelled in many ways: "~", "..", a variable.
  const tailOf = (written: string): string => `/${written.replace(/^(?:(?:~|\.{1,2}|\$[\w{}]+)?\/)+/, "")}`;
  return sources.some((source) => {
    const words =
      kind === "hook" ? source.split(/[\s"';|&<>()]+/) : [kind === "plugin" ? source.replace(/(?<=.)@.*/, "") : source];
    return words
      .map(tailOf)
      .some((tail) => counted.some((path) => path.endsWith(tail) || (kind !== "hook" && path.includes(`${tail}/`))));
  });
}
