// The messages and tool calls of a Codex rollout. A message's opening words tell what it holds.
import { fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import type { Thread } from "../logs/thread";
import { noteCall, noteCommand } from "../logs/traces";
import { asItems, asJson, asName, charactersIn, textIn } from "../logs/values";

const SKILL_LINE = /^- (\S{1,200}): .*\(file: .*\n?/gm;
const SERVER_LINE = /^- mcp__([\w-]{1,200}).*\n?/gm;

export function readMessage(thread: Thread, message: Fields): void {
  if (message.role === "assistant") return;
  const metadata = asItems(fieldAt(message.internal_chat_message_metadata_passthrough, "content_item_metadata"));
  asItems(message.content).forEach((block, at) => {
    const text = textIn(block);
    if (text === "") thread.grow("conversation", charactersIn(block));
    else if (fieldAt(metadata[at], "provenance", "hook") === true) {
      thread.add("hook", thread.requests.length > 0 ? "UserPromptSubmit" : "SessionStart", text);
    } else if (/^(?:# AGENTS\.md instructions|<user_instructions>)/.test(text)) {
      thread.add("instructions", "", withoutListed(thread, "skill", SKILL_LINE, text));
    } else if (text.startsWith("<skills_instructions>")) {
      thread.add("client", "", withoutListed(thread, "skill", SKILL_LINE, text));
    } else if (text.startsWith("<tools>")) {
      thread.add("client", "", withoutListed(thread, "mcp", SERVER_LINE, text));
    } else {
      // A skill that the user names with "$" arrives whole, as a message.
      thread.use("skill", /^<skill>\s*<name>([^<\s]{1,200})</.exec(text)?.[1]);
      // The client says its opening words again after a compaction. Any others, as on a change of model, add up.
      const isOpening = thread.requests.length === 0 || thread.isJustCompacted;
      const isClients = message.role !== "user" || text.startsWith("<environment_context>");
      thread.add(isOpening && isClients ? "client" : "conversation", "", text);
    }
  });
}

/** Gives the tool's name. There is no event for a skill: it is used when a command reads its SKILL.md. */
export function readCall(thread: Thread, call: Fields): string {
  const name = asName(call.name) ?? "shell";
  // A custom tool's input is a script or a patch.
  if (call.input === undefined) noteCall(thread, name, asJson(call.arguments ?? call.action));
  else noteCommand(thread, textIn(call.input));
  const namespace = asName(call.namespace);
  const tool = namespace?.startsWith("mcp__") ? `${namespace.replace(/__$/, "")}__${name}` : name;
  if (tool.startsWith("mcp__")) thread.use("mcp", tool.split("__")[1]);
  return tool;
}

/** Adds each line that lists something as a piece of its own, and gives the rest. */
function withoutListed(thread: Thread, kind: "skill" | "mcp", lines: RegExp, text: string): string {
  return text.replace(lines, (line, name: string) => {
    thread.listed.add(kind);
    thread.add(kind, name, line);
    return "";
  });
}
