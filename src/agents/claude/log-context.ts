// The rows of a Claude Code log that hold what the client added to a request.
import { asFields } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import type { ItemKind, Part, Thread } from "../logs/thread";
import { asItems, asName, asRecords, charactersIn, textIn } from "../logs/values";

/** The events at which a hook's plain output goes to the model. At others it is only shown. */
const SENT_HOOKS = ["SessionStart", "UserPromptSubmit"];

/** "- name: description", "- name (other name): description" or "- name". */
const SKILL_LINE = /^- (\S{1,200}?)(?: \(\S+\))?(?:: |$)/;

/** Of "mcp__server__tool". */
export function serverOf(tool: string): string | undefined {
  return /^mcp__(.+?)(?:__|$)/.exec(tool)?.[1];
}

export function readAttachment(thread: Thread, row: Fields): void {
  const attachment = asFields(row.attachment);
  // Newer versions give the very text that was sent.
  const rendered = textIn(row.rendered);
  switch (attachment.type) {
    case "instructions":
      for (const { path, content } of asRecords(attachment.files)) {
        thread.add("instructions", asName(path) ?? "", textIn(content));
      }
      break;
    case "nested_memory":
      thread.add("conditional", asName(attachment.path) ?? "", rendered || textIn(attachment.content));
      thread.use("file", asName(attachment.path), "known");
      break;
    case "hook_success":
    case "hook_additional_context":
      readHook(thread, attachment, rendered);
      break;
    case "skill_listing": {
      const { content, names, skillCount } = attachment;
      thread.addListing("skill", textIn(content), () => skillParts(attachment), JSON.stringify([names, skillCount]));
      break;
    }
    case "agent_listing_delta":
      thread.listed.add("subagent");
      addEach(thread, "subagent", attachment.addedTypes, attachment.addedLines);
      break;
    case "mcp_instructions_delta":
      addEach(thread, "mcp", attachment.addedNames, attachment.addedBlocks);
      break;
    case "deferred_tools_delta": {
      const names = asItems(attachment.addedNames).map(textIn);
      thread.listed.add("mcp");
      thread.addListing("mcp", names.join("\n"), () => toolParts(names.map((name) => [name, `${name}\n`])));
      break;
    }
    default:
      noteAttached(thread, attachment);
      if (rendered) thread.add(thread.requests.length > 0 ? "conversation" : "client", "", rendered);
      else thread.grow("conversation", charactersIn(attachment.content ?? attachment.prompt ?? attachment.snippet));
  }
}

function noteAttached(thread: Thread, { type, identity, server, filename }: Fields): void {
  if (type === "mcp_resource") thread.use("mcp", asName(server), "known");
  else if (type === "file") thread.use("file", asName(filename), "known");
  else if (type === "model") {
    thread.model = asName(asFields(identity).modelId) ?? thread.model;
    thread.isModelAsAsked = true;
  }
}

/** The system prompt and the tools, as they were sent. */
export function readRequestShape(thread: Thread, { system, tools }: Fields): void {
  // A later one repeats the first, with the tools that have been loaded since.
  if (thread.requests.length === 0) thread.startHolds = "all";
  thread.add("client", "", textIn(system));
  const sent = asRecords(tools).filter((tool) => tool.defer_loading !== true);
  thread.listed.add("mcp");
  for (const part of toolParts(sent.map((tool) => [textIn(tool.name), JSON.stringify(tool)]))) thread.offer(...part);
}

function readHook(thread: Thread, { type, hookEvent, content }: Fields, rendered: string): void {
  const event = asName(hookEvent) ?? "hook";
  const text = rendered || (type === "hook_additional_context" || SENT_HOOKS.includes(event) ? textIn(content) : "");
  if (text !== "") thread.add("hook", event, text);
}

function skillParts({ content, names, skillCount }: Fields): Part[] {
  const text = textIn(content);
  const lines = new Map<string, string>();
  for (const line of text.split("\n")) {
    const name = SKILL_LINE.exec(line)?.[1];
    if (name) lines.set(name, line);
  }
  // Without the names, a line of a description could pass for a skill. The count shows whether one has.
  if (!Array.isArray(names) && lines.size !== (skillCount ?? lines.size)) return [["client", "", text]];
  const listed = Array.isArray(names) ? names.flatMap((item) => asName(item) ?? []) : [...lines.keys()];
  return listed.map((name) => ["skill", name, lines.get(name) ?? `- ${name}`]);
}

function addEach(thread: Thread, kind: ItemKind, names: unknown, texts: unknown): void {
  asItems(names).forEach((item, at) => {
    const name = asName(item);
    if (name) thread.add(kind, name, textIn(asItems(texts)[at]));
  });
}

/** One piece for each server, and one for the client's own tools. */
function toolParts(tools: readonly (readonly [name: string, text: string])[]): Part[] {
  const byServer = new Map<string | undefined, string>();
  for (const [name, text] of tools) {
    const server = asName(serverOf(name));
    byServer.set(server, (byServer.get(server) ?? "") + text);
  }
  return Array.from(byServer, ([server, text]) => [server ? "mcp" : "client", server ?? "", text]);
}
