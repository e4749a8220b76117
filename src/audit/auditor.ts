import type { Agent } from "../agents/agent";
import { attempted } from "../base/errors";
import { Memo } from "../base/memo";
import { Choices } from "../config/choices";
import type { AgentId } from "../config/agent-ids";
import type { Files } from "../files/files";
import { overlay, type Changes } from "../files/overlay";
import { outdatePaths, outdateWhere, tracked } from "../files/tracked";
import { machineView, type View } from "../files/views";
import { auditOf, type Audit } from "./audit";
import { ONLY, optionsOf, workspaceOf, type AuditMemo } from "./inputs";
import { measureAgent } from "./measure";
import type { Measurement } from "./measurement";
import type { MeasureOptions } from "./options";
import type { Machine, Workspace } from "./workspace";

const CHANGES_PER_SWEEP = 200;

/** The part of an `Analysis` that features build on: the numbers of a workspace, and of forks of it with other files. */
export class Auditor {
  private changes = 0;
  /** For a feature's own steps. */
  readonly memo: AuditMemo;

  constructor(machine: Machine, options: MeasureOptions, parent?: AuditMemo) {
    const context = { ...machine, options };
    this.memo = parent?.fork(context) ?? new Memo(context);
  }

  /** Its files are those that the numbers are of: each is read once, and watched from then on. */
  get machine(): Machine {
    return { ...this.memo.context, files: tracked(this.memo) };
  }

  get view(): View {
    return machineView(this.memo);
  }

  get options(): MeasureOptions {
    return optionsOf(this.memo, ONLY);
  }

  get workspace(): Workspace {
    return workspaceOf(this.memo, ONLY);
  }

  choices(agent?: AgentId): Choices {
    return new Choices(this.workspace, this.options, agent);
  }

  /** The reports, less the findings that features add. It is the same object until something that it used changes. */
  measure(): Audit {
    return auditOf(this.memo, ONLY);
  }

  /** One agent, active or not, from the start folder at a real path. */
  measureAgent(agent: Agent, cwd: string): Measurement {
    return measureAgent(this.memo, agent, cwd);
  }

  /** Takes in that something at or under these real paths was edited, made, removed or replaced. */
  changed(paths: readonly string[]): void {
    if (paths.length === 0) return;
    outdatePaths(this.memo, paths);
    if (++this.changes % CHANGES_PER_SWEEP === 0) this.memo.keepOnly(() => attempted(() => this.measure()));
  }

  setOptions(options: Partial<MeasureOptions>): void {
    this.memo.context.options = { ...this.options, ...options };
    this.memo.outdate(optionsOf, ONLY);
  }

  /** What if these files were different? Only what depends on them is worked out again. Use it before the next change. */
  fork(edits: Changes, options?: Partial<MeasureOptions>): this {
    const fork = this.forked(overlay(tracked(this.memo), edits), options);
    fork.changed([...edits.keys()]);
    return fork;
  }

  /** A fork in which any file may differ, as in a git revision. Those that do not are not parsed again. */
  forkOver(files: Files, options?: Partial<MeasureOptions>): this {
    const fork = this.forked(files, options);
    outdateWhere(fork.memo, () => true);
    return fork;
  }

  private forked(files: Files, options?: Partial<MeasureOptions>): this {
    const Same = this.constructor as new (...args: ConstructorParameters<typeof Auditor>) => this;
    const fork = new Same({ ...this.memo.context, files }, this.options, this.memo);
    if (options) fork.setOptions(options);
    return fork;
  }
}
