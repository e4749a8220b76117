// Audits of today's files as a session would load them: with its model, from its folder, and with what this machine adds.
import type { LogFormat } from "../../agents/logs/format";
import type { Billed } from "../../agents/logs/thread";
import { agentById } from "../../agents/registry";
import type { Scan } from "../../agents/scan";
import type { Auditor } from "../../audit/auditor";
import { fixedPromptRow } from "../../audit/fixed-prompt";
import type { Measurement } from "../../audit/measurement";
import { Passes } from "../../audit/passes";
import { lookOnly } from "../../audit/selection";
import { messageOf, TokenBudgetError } from "../../base/errors";
import type { Model } from "../../models/model";
import { filesNamedIn, type NamedFile } from "../references/named";
import { switchFor } from "../switches/switches";
import type { Today } from "./first-request";
import type { Offered } from "./items";
import { switchableOf } from "./names";
import type { UsageItem } from "./result";
import { latestThread, type Session } from "./sessions";
import { modelsOf, type Models } from "./weigher";
import type { Client } from "./windows";

export interface Loaded extends Offered {
  /** The project files that always-loaded text names, and that are not loaded themselves. */
  readonly named: readonly NamedFile[];
  readonly projectTokens: number | null;
}

export class Predictor implements Client {
  readonly models: Models;
  /** Why some sessions have no prediction. */
  readonly faults = new Set<string>();
  private readonly forks = new Map<string | undefined, Auditor>();
  private readonly loads = new WeakMap<object, Loaded>();
  private readonly windows = new Map<string, ReturnType<Client["windowFor"]>>();
  private readonly spellings = new Map<string, string>();
  private readonly tiers = new Map<string, Billed["tier"]>();
  private readonly switches = new Map<string, UsageItem["turnOff"]>();

  constructor(private readonly auditor: Auditor) {
    this.models = modelsOf(auditor);
  }

  /** For the model of its first request. */
  todayFor(session: Session): Pick<Today, "model" | "measurement" | "fixedPrompt"> {
    const model = this.models(session.threads[0].requests[0]?.model);
    if (!model) return { fixedPrompt: 0 };
    const measurement = this.measure(session, model);
    const prompt =
      measurement?.personal?.fixedPrompt ?? fixedPromptRow(agentById(session.format.agent), this.scanFor(model));
    return { model, measurement, fixedPrompt: prompt?.tokens ?? 0 };
  }

  /** With an unknown model, in the tokens of the agent's usual one. */
  loadedBy(session: Session): Loaded {
    const measurement = this.measure(session, this.latestModel(session));
    if (!measurement) return { rows: [], untraced: [], named: [], projectTokens: null };
    const known = this.loads.get(measurement.report);
    if (known) return known;
    const { memo } = this.auditor;
    const rows = measurement.personal?.rows ?? [];
    const paths = new Set(rows.flatMap(({ entry, path, target }) => (entry.tier === "always" ? [path, target] : [])));
    const loaded = {
      rows,
      untraced: session.format.untraced?.(this.scanFor(undefined, session.startFolder)) ?? [],
      named: filesNamedIn(memo, measurement).filter(({ path }) => !paths.has(path)),
      projectTokens: measurement.report.total,
    };
    this.loads.set(measurement.report, loaded);
    return loaded;
  }

  switchFor(session: Session, item: UsageItem): UsageItem["turnOff"] {
    const model = this.latestModel(session);
    const key = [item.agent, model?.id, item.kind, item.name].join(" ");
    if (!this.switches.has(key)) {
      const measurement = this.measure(session, model);
      const found = measurement && switchFor(this.forkFor(model), measurement, switchableOf(item));
      this.switches.set(
        key,
        found && { id: found.id, path: found.path, saving: found.saving, isForEveryProject: found.isForEveryProject },
      );
    }
    return this.switches.get(key);
  }

  windowFor({ agent: id }: LogFormat, spelled: string): ReturnType<Client["windowFor"]> {
    const [key, model] = [`${id} ${spelled}`, this.models(spelled)];
    if (model && !this.windows.has(key)) {
      const own = agentById(id).window?.(this.scanFor(model), model, spelled);
      this.windows.set(key, own ?? { contextWindow: model.contextWindow });
    }
    return this.windows.get(key);
  }

  /** Only where the model has the window that is asked for. */
  askedModel(format: LogFormat, logged: string): string {
    const [key, model] = [`${format.agent} ${logged}`, this.models(logged)];
    if (model && !this.spellings.has(key)) {
      const asked = format.askedModel?.(this.scanFor(model), logged) ?? logged;
      const fits = (this.windowFor(format, asked)?.contextWindow ?? 0) <= (this.models(asked)?.contextWindow ?? 0);
      this.spellings.set(key, fits ? asked : logged);
    }
    return this.spellings.get(key) ?? logged;
  }

  askedTier({ format, startFolder }: Session): Billed["tier"] {
    if (!format.askedTier) return undefined;
    const key = `${format.agent} ${startFolder ?? ""}`;
    if (!this.tiers.has(key)) this.tiers.set(key, format.askedTier(this.scanFor(undefined, startFolder)));
    return this.tiers.get(key);
  }

  private scanFor(model: Model | undefined, folder = this.auditor.workspace.cwd): Scan {
    return new Passes(this.auditor.memo).personal({ ...lookOnly(folder), ...(model && { model }) });
  }

  private latestModel(session: Session): Model | undefined {
    return this.models(latestThread(session).model ?? session.requests.at(-1)?.model);
  }

  private measure({ format, startFolder }: Session, model: Model | undefined): Measurement | undefined {
    try {
      return startFolder === undefined
        ? undefined
        : this.forkFor(model).measureAgent(agentById(format.agent), startFolder);
    } catch (error) {
      if (!(error instanceof TokenBudgetError)) throw error;
      this.faults.add(`Some sessions have no prediction. ${messageOf(error)}`);
      return undefined;
    }
  }

  private forkFor(model: Model | undefined): Auditor {
    const fork = this.forks.get(model?.id) ?? this.auditor.fork(new Map(), { user: true, model: model?.id });
    this.forks.set(model?.id, fork);
    return fork;
  }
}
