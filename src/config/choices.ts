import { TokenBudgetError } from "../base/errors";
import type { Document } from "../base/text/document";
import { UnknownModelError } from "../models/catalog";
import type { Model, ModelSpec } from "../models/model";
import { DEFAULT_SUBAGENT_BUDGET } from "../window/subagent";
import type { AgentId } from "./agent-ids";
import { BUDGET_HELP, DEFAULT_BUDGET, DEFAULT_WARN_AT, parseBudget, tokensOf } from "./budget";
import { ConfigError, problemAt } from "./parse";
import type { AgentConfig, Config } from "./schema";

/** The config that applies to a folder. */
export interface Configured {
  /** The opened or current folder. */
  readonly cwd: string;
  readonly config: Config;
  /** Absent when there is no config file. */
  readonly configDocument?: Document;
  /** What the config's relative paths start from. */
  readonly configFolder: string;
}

/** The values that come from elsewhere than the config file. */
export interface Overrides {
  readonly model?: string | ModelSpec;
  /** Tokens, or a share of the window such as "10%". */
  readonly budget?: number | string;
  /** The `tokenBudget.*` settings that are set. */
  readonly settings?: Config;
  /** The model that was picked for each agent. */
  readonly pickedModels?: Partial<Record<AgentId, string>>;
  /** Start here, relative to the root, in place of the config's `startFolders`. */
  readonly startFolder?: string;
}

export interface Limits {
  readonly budget: number;
  readonly warnAt: number;
  readonly fileBudget?: number;
  readonly conditionalBudget?: number;
  readonly responseReserve?: number;
  readonly subagentBudget: number;
  /** No flag, config or setting gives `budget`. */
  readonly isBudgetDefault: boolean;
}

/** The one place that says which value wins: a flag or pick, `agents.<id>`, the file's top level, settings, the default. */
export class Choices {
  /** The keys that were answered by a pick or a setting, which CI does not have. */
  readonly local = new Set<string>();
  private readonly settings: Config;

  constructor(
    private readonly workspace: Configured,
    private readonly options: Overrides,
    private readonly agent: AgentId = "custom",
  ) {
    this.settings = options.settings ?? {};
    // These decide which reports there are and what is in them, before any agent is measured.
    for (const key of ["activeAgents", "startFolders", "exclude", "models"] as const) this.shared(key);
    const startsInRoot = options.startFolder === "." && workspace.config.startFolders === undefined;
    if (options.startFolder !== undefined && !startsInRoot) this.local.add("start folder");
  }

  get ownModels(): Readonly<Record<string, ModelSpec>> {
    return { ...this.settings.models, ...this.workspace.config.models };
  }

  /** A top-level key. */
  shared<Key extends keyof Config>(key: Key): Config[Key] {
    return this.preferring(key, this.workspace.config[key], this.settings[key]);
  }

  /** A key that `agents.<id>` can override. */
  own<Key extends keyof AgentConfig & keyof Config>(key: Key): AgentConfig[Key] | Config[Key] {
    const valueIn = (config: Config) => config.agents?.[this.agent]?.[key] ?? config[key];
    return this.preferring(key, valueIn(this.workspace.config), valueIn(this.settings));
  }

  /** A key that only `agents.<id>` has. */
  only<Key extends keyof AgentConfig>(key: Key): AgentConfig[Key] {
    const valueIn = (config: Config) => config.agents?.[this.agent]?.[key];
    return this.preferring(key, valueIn(this.workspace.config), valueIn(this.settings));
  }

  /** The folder that the relative paths of a key start from, once its value has been asked for. */
  baseOf(key: "paths" | "exclude" | "startFolders" | "ignore"): string {
    return this.local.has(key) ? this.workspace.cwd : this.workspace.configFolder;
  }

  /** Where a key has to be written in the config file to change this agent's value. */
  keysOf(key: keyof AgentConfig & keyof Config): string[] {
    return this.workspace.config.agents?.[this.agent]?.[key] === undefined ? [key] : ["agents", this.agent, key];
  }

  /** Whether a flag or a pick names the model, and not only the config or a setting. */
  get isModelAskedFor(): boolean {
    return (this.options.model ?? this.options.pickedModels?.[this.agent]) !== undefined;
  }

  /** What `resolve` makes of the model. Undefined when nobody has chosen one, which leaves it to the agent. */
  model<Resolved>(resolve: (given: string | ModelSpec) => Resolved): Resolved | undefined {
    if (this.options.model !== undefined) return resolve(this.options.model);
    const picked = this.options.pickedModels?.[this.agent];
    const id = picked ?? this.own("model");
    if (picked !== undefined) this.local.add("model");
    try {
      return id === undefined ? undefined : resolve(id);
    } catch (error) {
      throw error instanceof UnknownModelError && !this.local.has("model") ? this.placedInConfig(error) : error;
    }
  }

  limits({ contextWindow }: Model): Limits {
    const tokens = (typed: number | string): number => {
      const budget = parseBudget(typed);
      if (!budget) throw new TokenBudgetError(`The budget must be ${BUDGET_HELP}, not ${JSON.stringify(typed)}.`);
      return tokensOf(budget, contextWindow);
    };
    const [fileBudget, conditionalBudget] = [this.own("fileBudget"), this.own("conditionalBudget")];
    return {
      budget: tokens(this.options.budget ?? this.own("budget") ?? DEFAULT_BUDGET),
      isBudgetDefault: (this.options.budget ?? this.own("budget")) === undefined,
      warnAt: this.own("warnAt") ?? DEFAULT_WARN_AT,
      fileBudget: fileBudget === undefined ? undefined : tokens(fileBudget),
      conditionalBudget: conditionalBudget === undefined ? undefined : tokens(conditionalBudget),
      responseReserve: this.own("responseReserve"),
      subagentBudget: tokens(this.own("subagentBudget") ?? DEFAULT_SUBAGENT_BUDGET),
    };
  }

  private preferring<Value>(key: string, committed: Value, setting: Value): Value {
    if (committed === undefined && setting !== undefined) this.local.add(key);
    return committed ?? setting;
  }

  private placedInConfig(error: UnknownModelError): Error {
    const { configDocument } = this.workspace;
    // It stays an UnknownModelError for the library's callers. The editor reads the place from its cause.
    if (configDocument) error.cause = new ConfigError([problemAt(configDocument, this.keysOf("model"), error.message)]);
    return error;
  }
}
