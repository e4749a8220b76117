// VS Code keeps each chat in the storage of its workspace. The fields are those of `chatSessionOperationLog.ts` in
// microsoft/vscode and of Copilot Chat's own result. No real editor's log has been held against this reader.
import { parse } from "jsonc-parser";
import { attempted } from "../../base/errors";
import { asFields, fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import { below, besideFile, childOf, parentOf } from "../../files/paths";
import { WHOLE_FILE, type DocumentFormat, type LogSearch } from "../logs/format";
import type { Log } from "../logs/log";
import type { Billed, Thread } from "../logs/thread";
import { noteCall, notePrompt } from "../logs/traces";
import { HOOKS, untracedPlugin } from "../logs/untraced";
import { asJson, asName, asRecords, asTime, asTokens, charactersIn, textIn } from "../logs/values";
import { possibleUserFolders } from "../shared/editor-folders";
import { replayed } from "./log-edits";
import { partPaths, pluginsOf } from "./plugins";

export const copilotLog: DocumentFormat = {
  agent: "copilot",
  label: "Copilot",
  caveat:
    "Copilot in VS Code logs only the last request of each turn, so a turn counts as one request and may have no cost. " +
    "Its log is read as its source describes it, and has not been checked against a real one.",

  folders(search) {
    const { home, editorUserFolder } = search;
    const users = new Set([editorUserFolder ?? [], possibleUserFolders(search, home, home)].flat());
    const all = [...users].map((user) => childOf(user, "workspaceStorage"));
    const used = all.filter((folder) => search.list(folder).length > 0);
    return used.length > 0 ? used : all.slice(0, 1);
  },

  find(folder, search) {
    const storages = search.list(folder).map((id) => childOf(folder, id));
    return storages.flatMap((storage) => {
      if (!foldersOf(storage, search).some((own) => search.isInProject(own))) return [];
      const chats = childOf(storage, "chatSessions");
      const names = search.list(chats);
      // A chat of an older release stays beside the one that continues it.
      const logs = names.filter((name) => /\.jsonl?$/.test(name) && !names.includes(`${name}l`));
      return logs.map((name) => childOf(chats, name));
    });
  },

  cwdOf(log, search) {
    const folders = foldersOf(parentOf(parentOf(log)), search);
    return folders.find((folder) => search.isInProject(folder)) ?? folders[0];
  },

  recognizes(row) {
    const { requests, sessionId, creationDate } = row.kind === 0 ? asFields(row.v) : row;
    return Array.isArray(requests) && (sessionId ?? creationDate) !== undefined;
  },

  untraced: (scan) =>
    pluginsOf(scan).flatMap((plugin) => {
      const own = partPaths(scan, plugin, "hooks").map((path) => below(plugin.folder, path));
      return untracedPlugin(scan, plugin, [{ ...HOOKS, paths: own }]);
    }),

  read: (log, rows) =>
    readSession(
      log,
      replayed(rows, () => log.skipped.unknown++),
    ),
};

/** The folder that a workspace's storage is for, or each folder of a multi-root workspace. */
function foldersOf(storage: string, search: LogSearch): string[] {
  const { folder, workspace } = asJson(search.head(childOf(storage, "workspace.json")));
  const file = pathIn(workspace);
  if (file === undefined) return [pathIn(folder) ?? []].flat();
  const folders = asRecords(fieldAt(parse(search.head(file, WHOLE_FILE)), "folders"));
  return folders.flatMap(({ path, uri }) => (typeof path === "string" ? besideFile(file, path) : (pathIn(uri) ?? [])));
}

/** Of "file:///c%3A/app" or "vscode-remote://wsl+Ubuntu/app". */
function pathIn(uri: unknown): string | undefined {
  const path = /^[\w-]+:\/\/[^/]*(\/[^?#]*)/.exec(textIn(uri))?.[1];
  return (
    path &&
    attempted(() => decodeURIComponent(path))?.replace(/^\/(\w):/, (_, drive: string) => `${drive.toUpperCase()}:`)
  );
}

function readSession(log: Log, { sessionId, creationDate, requests, inputState }: Fields): void {
  const turns = asRecords(requests);
  // Every chat that is opened is stored.
  if (turns.length === 0) return;
  const thread = log.thread(asName(sessionId) ?? log.name).at(asTime(creationDate));
  for (const turn of turns) readTurn(thread, turn);
  const selected = asFields(fieldAt(inputState, "selectedModel"));
  const limit = selected.identifier === turns.at(-1)?.modelId && asTokens(fieldAt(selected.metadata, "maxInputTokens"));
  thread.window = limit || null;
}

function readTurn(thread: Thread, turn: Fields): void {
  const metadata = asFields(fieldAt(turn.result, "metadata"));
  const id = asName(turn.requestId) ?? `${thread.id} ${thread.requests.length}`;
  const rounds = asRecords(metadata.toolCallRounds);
  thread.at(asTime(turn.timestamp));
  notePrompt(thread, textIn(turn.message));
  thread.use("subagent", asName(fieldAt(turn.modeInfo, "modeInstructions", "name")), "known");
  for (const { toolCallRoundId } of asRecords(metadata.summaries ?? [metadata.summary])) {
    thread.compaction(`${id} ${textIn(toolCallRoundId)}`);
  }
  // The turn's figure is that of its last request, which held the results of all its tools.
  for (const call of rounds.flatMap(({ toolCalls }) => asRecords(toolCalls))) {
    const [tool = "unknown", input] = [asName(call.name), asJson(call.arguments)];
    thread.toolResult(tool, charactersIn(fieldAt(metadata.toolCallResults, textIn(call.id))));
    noteCall(thread, tool, input);
    if (tool === "skill") thread.use("skill", asName(input.skill ?? input.name));
    else if (tool === "runSubagent") thread.use("subagent", asName(input.agentName));
    else if (tool.startsWith("mcp_")) thread.use("mcp", tool.slice("mcp_".length), "prefix");
  }
  const shown = asRecords(turn.response).filter(({ kind }) => kind === "toolInvocationSerialized");
  for (const call of shown) noteShownCall(thread, call);

  thread.at(asTime(fieldAt(turn.modelState, "completedAt")));
  const model = asName(metadata.resolvedModel) ?? asName(turn.modelId)?.replace(/^copilot\//, "") ?? thread.model;
  const [prompt, output] = [turn.promptTokens ?? metadata.promptTokens, turn.completionTokens ?? metadata.outputTokens];
  // A turn that has no figure yet is still running.
  if (prompt === undefined && turn.result === undefined) return;
  const last = { model, cacheRead: 0, cacheWrite: 0, output: asTokens(output) };
  const totals = asRecords(turn.modelTotals).map(billedIn);
  thread.model = model;
  thread.request({
    id,
    ...last,
    input: prompt === undefined ? null : asTokens(prompt),
    passes: totals.length > 0 ? totals : [{ ...last, input: null }],
  });
}

/** A call as the chat shows it. These include a subagent's, and name a server as its config does. */
function noteShownCall(thread: Thread, { toolId, source, invocationMessage, toolSpecificData }: Fields): void {
  const { type, label } = asFields(source);
  if (type === "mcp") thread.use("mcp", asName(label), "known");
  else if (textIn(toolId).startsWith("mcp_")) thread.use("mcp", textIn(toolId).slice("mcp_".length), "prefix");
  thread.use("subagent", asName(fieldAt(toolSpecificData, "agentName")), "known");
  if (!/readFile|read_file/.test(textIn(toolId))) return;
  for (const uri of Object.keys(asFields(fieldAt(invocationMessage, "uris"))))
    thread.use("file", asName(pathIn(uri)), "known");
}

function billedIn({ model, inputTokens, cachedTokens, outputTokens }: Fields): Billed {
  const [input, cacheRead] = [asTokens(inputTokens), asTokens(cachedTokens)];
  return {
    model: asName(model),
    input: input < cacheRead ? input + cacheRead : input,
    cacheRead,
    cacheWrite: 0,
    output: asTokens(outputTokens),
  };
}
