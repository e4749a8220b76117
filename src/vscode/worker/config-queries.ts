// What the commands that write the config have to know of it and of the settings.
import { join, relative } from "pathe";
import { AGENT_IDS, type AgentId } from "../../config/agent-ids";
import { Choices } from "../../config/choices";
import type { Config } from "../../config/schema";
import { isInRoot } from "../../files/paths";
import type { Latest } from "./latest";

export interface BudgetSource {
  /** As it was typed, such as "1%". Absent where the default applies. */
  readonly written?: number | string;
  readonly isInConfig: boolean;
  /** Those that the top-level budget does not decide. */
  readonly agentsWithOwn: readonly AgentId[];
}

export function budgetSource({ audit, analysis }: Latest, agent: AgentId | undefined): BudgetSource {
  const choicesFor = (id?: AgentId): Choices => new Choices(audit.workspace, analysis.options, id);
  const choices = choicesFor(agent);
  const written = choices.own("budget");
  return {
    written,
    isInConfig: written !== undefined && !choices.local.has("budget"),
    agentsWithOwn: AGENT_IDS.filter((id) => choicesFor(id).only("budget") !== undefined),
  };
}

/** The items of the settings that are in use, spelled so that they mean the same in the config. */
export function listsFromSettings({ audit, choices }: Latest): Pick<Config, "paths" | "exclude" | "ignore"> {
  const { cwd, configFolder } = audit.workspace;
  const prefix = relative(configFolder, cwd);
  const respelled = (path: string): string => (prefix !== "" && isInRoot(path) ? join(prefix, path) : path);
  const [paths, exclude] = [choices.shared("paths"), choices.shared("exclude")];
  const ignore = choices.local.has("ignore") ? choices.shared("ignore") : [];
  return {
    ignore: ignore?.map((entry) => (entry.path === undefined ? entry : { ...entry, path: respelled(entry.path) })),
    paths: choices.local.has("paths")
      ? paths?.map((item) => (typeof item === "string" ? respelled(item) : { ...item, path: respelled(item.path) }))
      : [],
    exclude: choices.local.has("exclude") ? exclude?.map(respelled) : [],
  };
}
