// Where VS Code, or a fork of it, keeps the user's own files.
import { attempted } from "../../base/errors";
import { asFields, asText, fieldAt } from "../../base/text/fields";
import { absolutePath, childOf, foldCase } from "../../files/paths";
import type { Scan } from "../scan";
import { pathsIn } from "./gather";
import { readSettings } from "./settings";

const APPLICATION_DATA: Readonly<Record<string, string>> = {
  darwin: "Library/Application Support",
  win32: "AppData/Roaming",
};

const EDITORS = ["Code", "Code - Insiders", "VSCodium", "Code - OSS", "Cursor", "Windsurf", "Kiro", "Positron"];
const SERVERS = [
  ".vscode-server/data",
  ".vscode-server-insiders/data",
  ".cursor-server/data",
  ".local/share/code-server",
];

/** What a profile may have of its own, by the name of the flag with which it takes the default profile's instead. */
const PROFILE_FILES = { settings: "settings.json", mcp: "mcp.json", prompts: "prompts" };

/** A file or folder of the profile that the start folder opens in. */
export function profilePath(scan: Scan, what: keyof typeof PROFILE_FILES): string {
  const [user] = userFolders(scan);
  // The editor's state is in a busy folder, so it is read, and watched, only where there are profiles.
  const id = scan.find(childOf(user, "profiles")) && profileId(scan, user);
  const profiles = id ? [stateOf(scan, user).userDataProfiles].flat().map(asFields) : [];
  const profile = profiles.find(({ location }) => location === id);
  const isOwn = profile && fieldAt(profile, "useDefaultFlags", what) !== true;
  return childOf(isOwn ? childOf(user, `profiles/${String(profile.location)}`) : user, PROFILE_FILES[what]);
}

/** A file of an extension, by its path from the extension's id on, in the first editor that has it. */
export function extensionStorage(scan: Scan, path: string): string {
  const folders = userFolders(scan);
  const inStorage = (user: string): string => childOf(user, `globalStorage/${path}`);
  return folders.map(inStorage).find((candidate) => scan.find(candidate)) ?? inStorage(folders[0]);
}

/** The `User` folder of the editor that this runs in. Elsewhere, of each editor, those that know the start folder first. */
function userFolders(scan: Scan): [string, ...string[]] {
  const { at, home, cwd } = scan;
  if (at.editorUserFolder) return [at.editorUserFolder];
  const candidates = possibleUserFolders(at, home, cwd);
  const installed = candidates.filter((user) => scan.find(user));
  const knowing = installed.length > 1 ? installed.filter((user) => profileId(scan, user)) : [];
  const [first = candidates[0], ...others] = new Set([...knowing, ...installed]);
  return [first, ...others];
}

/** Where each editor has its `User` folder if it is installed, the likeliest first. */
export function possibleUserFolders(
  { env, platform }: Pick<Scan["at"], "env" | "platform">,
  home: string,
  cwd: string,
): [string, ...string[]] {
  const variable = { win32: env.APPDATA, darwin: "" }[platform] ?? env.XDG_CONFIG_HOME;
  const data = absolutePath(variable || `~/${APPLICATION_DATA[platform] ?? ".config"}`, cwd, home);
  const portable = env.VSCODE_PORTABLE ? [absolutePath(`${env.VSCODE_PORTABLE}/user-data`, cwd, home)] : [];
  const [first = "", ...others] = pathsIn(
    [...portable, ...pathsIn([data], ...EDITORS), ...pathsIn([home], ...SERVERS)],
    "User",
  );
  return [first, ...others];
}

/** The editor records one for each folder that it has opened, by the folder's URI. */
function profileId(scan: Scan, user: string): string | undefined {
  const spelled = scan.at.platform === "linux" ? (path: string): string => path : foldCase;
  const byFolder = new Map(
    Object.entries(asFields(fieldAt(stateOf(scan, user), "profileAssociations", "workspaces"))).map(([uri, id]) => {
      const path = attempted(() => decodeURIComponent(uri))?.replace(/^file:(?:\/{3}(?=\w:)|\/\/(?=\/))?/, "");
      return [spelled(path ?? ""), asText(id)];
    }),
  );
  return byFolder.get(spelled(scan.cwd)) ?? byFolder.get(spelled(scan.root));
}

function stateOf(scan: Scan, user: string): Readonly<Record<string, unknown>> {
  return readSettings(scan, childOf(user, "globalStorage/storage.json"), "json");
}
