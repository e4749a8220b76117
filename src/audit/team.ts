import { isWithin } from "../files/paths";
import type { Auditor } from "./auditor";
import type { Measurement } from "./measurement";

/**
 * What CI would measure: without this user's files, settings and picks. It may start here or in the config's folder,
 * so both are given.
 */
export function measuredForTeam(auditor: Auditor): Measurement[] {
  const { cwd, root, picked, configFolder, configDocument } = auditor.workspace;
  const local = { settings: undefined, pickedModels: undefined, startFolder: undefined, extraAgents: undefined };
  const folders = new Set([picked?.folder ?? cwd, ...(isWithin(root, configFolder) ? [configFolder] : [])]);
  return [...folders].flatMap(
    (folder) =>
      auditor.fork(new Map(), { ...local, cwd: folder, config: configDocument?.path, user: false }).measure()
        .measurements,
  );
}
