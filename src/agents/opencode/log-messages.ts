// The messages in opencode's database.
import { asFields, fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import type { Log } from "../logs/log";
import type { Request, Thread } from "../logs/thread";
import { noteCall, notePrompt } from "../logs/traces";
import { asName, asRecords, asTime, asTokens, charactersIn, textIn } from "../logs/values";

export function readMessageV1(thread: Thread, message: Fields, parts: readonly Fields[]): void {
  if (message.role !== "assistant") {
    for (const part of parts) readPrompt(thread, part);
    // `overflow` is a request that the provider refused, and another model has another window.
    const isByCount = parts.some(({ type, auto, overflow }) => type === "compaction" && auto === true && !overflow);
    if (isByCount && (fieldAt(message.model, "modelID") ?? thread.model) === thread.model) {
      thread.wasTooFull(({ input, output }) => (input ?? 0) + output);
    }
    return;
  }
  const request = requestOf(thread, message);
  readReply(thread, request, message, parts);
  if (message.summary !== true || message.error) return;
  thread.compaction(request.id);
  for (const { text } of parts) thread.grow("conversation", charactersIn(text));
}

export function readMessageV2(log: Log, thread: Thread, type: string, message: Fields): void {
  if (type === "assistant") readReply(thread, requestOf(thread, message), message, asRecords(message.content));
  else if (type === "compaction") {
    // The request for the summary is billed, but is no request of this window.
    const request = requestOf(thread, message);
    log.thread(`${thread.id}/aside`, thread.id).at(thread.updated).request(request);
    if (message.status !== "completed") return;
    const last = thread.requests.at(-1);
    thread.compaction(request.id, message.reason === "auto" ? (last?.input ?? 0) + (last?.output ?? 0) : 0);
    thread.grow("conversation", charactersIn(message.summary));
  } else {
    readPrompt(thread, message);
    for (const { id, name } of asRecords(message.skills)) thread.use("skill", asName(id ?? name), "known");
    for (const file of asRecords(message.files)) readPrompt(thread, file);
  }
}

export function figuresIn({ tokens }: Fields): Omit<Request, "id"> & { input: number } {
  const { input, output, reasoning, cache } = asFields(tokens);
  const [cacheRead, cacheWrite] = [asTokens(fieldAt(cache, "read")), asTokens(fieldAt(cache, "write"))];
  const [whole, thinking] = [asTokens(input) + cacheRead + cacheWrite, asTokens(reasoning)];
  return { input: whole, cacheRead, cacheWrite, output: asTokens(output) + thinking, thinking };
}

function requestOf(thread: Thread, message: Fields): Request {
  const figures = figuresIn(message);
  // A fork copies messages under new ids, but keeps their time.
  const id = [asTime(fieldAt(message.time, "created")) ?? thread.updated, figures.input, figures.output].join(" ");
  return { id, model: asName(message.modelID ?? fieldAt(message.model, "id")) ?? thread.model, ...figures };
}

function readReply(thread: Thread, request: Request, message: Fields, parts: readonly Fields[]): void {
  const { id } = request;
  thread.model = request.model;
  thread.request(request);
  thread.use("subagent", asName(message.agent), "known", id);
  for (const part of parts) {
    const tool = asName(part.tool ?? part.name);
    if (part.type !== "tool" || !tool) continue;
    const { output, content, error, metadata, ...state } = asFields(part.state);
    const input = asFields(state.input);
    if (tool === "skill") thread.use("skill", asName(fieldAt(metadata, "name") ?? input.name ?? input.id), "exact", id);
    else if (tool === "task" || tool === "subagent") {
      thread.use("subagent", asName(input.subagent_type ?? input.agent), "exact", id);
    } else thread.use("mcp", tool, "prefix", id);
    noteCall(thread, tool, input, id);
    // Version 2 reaches a server's tools from a script, as "server.tool".
    for (const call of asRecords(fieldAt(metadata, "toolCalls"))) {
      thread.use("mcp", asName(call.tool), "prefix", id);
      noteCall(thread, textIn(call.tool), asFields(call.input), id);
    }
    thread.toolResult(tool, charactersIn(output ?? content ?? error));
  }
}

/** A skill that is typed as a slash command arrives as its text, with its folder. An attachment has its source. */
function readPrompt(thread: Thread, { text, source }: Fields): void {
  const folder = /^Base directory for this skill: (.{1,1000})$/m.exec(textIn(text))?.[1];
  thread.use("file", folder ? `${folder}/SKILL.md` : asName(fieldAt(source, "path")), "known");
  thread.use("mcp", asName(fieldAt(source, "clientName")), "known");
  if (text !== undefined) notePrompt(thread, textIn(text));
}
