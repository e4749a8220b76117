// The library: the core's arithmetic, bound to the catalog and to the packaged vocabularies.
import { checkObject, checkText, checkTexts } from "./base/arguments";
import { assemble, joined, type AssembleOptions, type Assembly, type Sections } from "./window/assemble";
import { compact as compactWith, type Compaction, type CompactOptions } from "./window/compaction/compact";
import { costUsd, type CostOptions } from "./window/cost";
import { messagesTokens } from "./window/messages/count";
import { checkMessages, type AnyMessage, type Message } from "./window/messages/message";
import { planRecall as planRecallWith, type RecallOptions, type RecallPlan } from "./window/recall";
import { initialContext as contextWith, type InitialContext, type SubagentOptions } from "./window/subagent";
import { toolsTokens as countTools, type Tools } from "./window/tools";
import { windowBudget, type WindowBudget } from "./window/window";
import type { AuditOptions } from "./audit/options";
import type { AuditResult } from "./audit/report";
import { resolveModel } from "./models/catalog";
import type { Model, ModelSpec } from "./models/model";
import type { Counter, CounterInfo } from "./tokens/counter";
import type { FixPlan } from "./features/fixes/fix-plan";
import type { UsageOptions, UsageResult } from "./features/usage/result";
import type { FixPromptOptions, PlanFixesOptions } from "./node/audit";
import { counters } from "./node/counters";

export { InvalidArgumentError } from "./base/arguments";
export type { AssembleOptions, Assembly, Sections, Trimmed } from "./window/assemble";
export type { Compaction, CompactOptions } from "./window/compaction/compact";
export { InvalidConversationError, parseConversation, type SavedConversation } from "./window/conversation-file";
export { NoPriceError, type CostOptions } from "./window/cost";
export { DoesNotFitError } from "./window/does-not-fit";
export type { FitOptions, Section, TrimmableSection } from "./window/fit";
export { BudgetExceededError, TokenLedger } from "./window/ledger";
export type { LedgerOptions, LedgerTotals, Reservation } from "./window/ledger";
export type { AnyMessage, Message, TextMessage } from "./window/messages/message";
export type { WrittenMessage } from "./window/messages/write";
export type { RecallFallback, RecallOptions, RecallPlan } from "./window/recall";
export type { InitialContext, SubagentMode, SubagentOptions } from "./window/subagent";
export type { Summarize } from "./window/compaction/summary";
export { roomBeforeCompaction, shouldCompact, type CompactionRoom } from "./window/threshold";
export type { Tools } from "./window/tools";
export type { WindowBudget } from "./window/window";
export { TokenBudgetError } from "./base/errors";
export { listModels, resolveModel, UnknownModelError } from "./models/catalog";
export type { Model, ModelSpec, Price, Rates } from "./models/model";
export type { AuditOptions } from "./audit/options";
export type {
  AuditResult,
  Conditional,
  Finding,
  PersonalView,
  Report,
  ReportEntry,
  SectionWeight,
  Source,
  ToolWeight,
} from "./audit/report";
export type { FindingCode } from "./config/finding-codes";
export type { CounterInfo, TokenizerId } from "./tokens/counter";
export type { CounterKind } from "./base/text/numbers";
export type { UsageItem, UsageOptions, UsageResult, UsageSession } from "./features/usage/result";
export type { FixPlan, FixRemainder, FixStep, FixTotal, Safety } from "./features/fixes/fix-plan";
export type { Plan, PlanStep } from "./features/fixes/plan";
export { PlanError, type PlanFault } from "./features/fixes/plan-error";
export type { FixPromptOptions, PlanFixesOptions } from "./node/audit";

export interface ForModel {
  /** An id from the catalog, or a model of your own. */
  readonly model: string | ModelSpec;
}

export interface BudgetOptions<M> {
  readonly messages?: readonly M[];
  /** Tool definitions, as your SDK takes them. */
  readonly tools?: Tools;
  /** The always-loaded context, such as a system prompt. */
  readonly directive?: string | readonly string[];
  /** Default: the model's max output, at most a quarter of its window. */
  readonly responseReserve?: number;
}

export interface RequestBudget extends WindowBudget {
  readonly toolsTokens: number;
}

/** Measures a workspace's always-loaded context. The result is what `token-budget audit --format json` prints. */
export async function audit(options?: Partial<AuditOptions>): Promise<AuditResult> {
  // Whatever reads a workspace is loaded on demand, since it is most of the code.
  return (await import("./node/audit")).audit(options);
}

/** Plans the edits that reach a target. It writes nothing. The result is `token-budget fix`'s JSON, with the edits. */
export async function planFixes(options?: PlanFixesOptions): Promise<FixPlan> {
  return (await import("./node/audit")).planFixes(options);
}

/** What to ask a model, so that its reply is a plan for `planFixes`. It holds only text that the team shares. */
export async function fixPrompt(options?: FixPromptOptions): Promise<string> {
  return (await import("./node/audit")).fixPrompt(options);
}

/** Reads the agents' own logs of a project's sessions. The result is what `token-budget usage --format json` prints. */
export async function usage(options?: Partial<UsageOptions>): Promise<UsageResult> {
  return (await import("./node/usage")).usage(options);
}

/** The tokens of `text`. `counterFor` says whether that is exact. */
export function countTokens(text: string, model: string | ModelSpec): number {
  return counterOf(resolveModel(model)).count(checkText("text", text));
}

/** Which counter a model's numbers come from. It loads no vocabulary. */
export function counterFor(model: string | ModelSpec): CounterInfo {
  const { id, kind } = counters.describe(resolveModel(model).tokenizer);
  return { id, kind };
}

/** Whether `text` is no longer than the model's whole window. `calculateBudget` also leaves room for a response. */
export function fitsInWindow(text: string, model: string | ModelSpec): boolean {
  return tokenBudgetRemaining(text, model) >= 0;
}

/** The model's window minus `text`. It is negative by as much as the text is too long. */
export function tokenBudgetRemaining(text: string, model: string | ModelSpec): number {
  return resolveModel(model).contextWindow - countTokens(text, model);
}

/** The cost of one request. Throws a `NoPriceError` for a model without a price. */
export function estimateCostUsd(
  inputTokens: number,
  outputTokens: number,
  model: string | ModelSpec,
  options?: CostOptions,
): number {
  return costUsd(inputTokens, outputTokens, resolveModel(model), options);
}

/** How a request spends the model's window, and what is left. */
export function calculateBudget<M extends AnyMessage>(options: ForModel & BudgetOptions<M>): RequestBudget {
  const model = modelIn(options);
  const counter = counterOf(model);
  const messages = options.messages ?? [];
  checkMessages("messages", messages);
  const toolsTokens = countTools(options.tools ?? [], counter);
  const budget = windowBudget({
    model,
    estimateKind: counter.id,
    directiveTokens: counter.count(joined(checkTexts("directive", options.directive ?? []))),
    messagesTokens: messagesTokens(messages, model, counter),
    toolsTokens,
    responseReserve: options.responseReserve,
  });
  return { ...budget, toolsTokens };
}

/** Shares the window between recalled memory and the conversation. */
export function planRecall(options: ForModel & RecallOptions): RecallPlan {
  return planRecallWith(modelIn(options), options);
}

/** Joins sections into a prompt that fits. Throws a `DoesNotFitError` when the role and directive alone do not. */
export function assembleForModel(sections: Sections, options: ForModel & AssembleOptions): Assembly {
  const model = modelIn(options);
  return assemble(sections, model, counterOf(model), options);
}

/** Replaces older turns with one summary once a conversation nears its limit. The result fits, or it rejects. */
export async function compact<M extends AnyMessage>(
  messages: readonly M[],
  options: ForModel & CompactOptions<M>,
): Promise<Compaction<M>> {
  const model = modelIn(options);
  return compactWith(messages, model, counterOf(model), options);
}

/** The messages that a subagent starts with, and their cost. */
export function initialContext<M extends AnyMessage>(
  options: ForModel & SubagentOptions<M> & { readonly mode: "fork" | "shared" },
): Omit<InitialContext<M>, "messages"> & { readonly messages: M[] };
export function initialContext<M extends AnyMessage = Message>(
  options: ForModel & SubagentOptions<M>,
): InitialContext<M>;
export function initialContext<M extends AnyMessage>(options: ForModel & SubagentOptions<M>): InitialContext<M> {
  const model = modelIn(options);
  return contextWith(model, counterOf(model), options);
}

function modelIn(options: ForModel): Model {
  checkObject("options", options);
  return resolveModel(options.model);
}

function counterOf(model: Model): Counter {
  return counters.get(model.tokenizer);
}
