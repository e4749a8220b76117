// Messages as Anthropic's content blocks, which Claude Code and Cline both log.
import { asFields } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import type { Addition, Thread } from "./thread";
import { noteCall } from "./traces";
import { asItems, asName, charactersIn, textIn } from "./values";

export class Blocks {
  /** By the id of a call, its tool and then its result. */
  private readonly calls = new Map<unknown, string | Addition>();

  constructor(
    private readonly onCall: (thread: Thread, tool: string, input: Fields, requestId: string) => void,
    private readonly onPrompt: (thread: Thread, text: string) => void,
  ) {}

  readReply(thread: Thread, requestId: string, content: unknown): void {
    const reply = thread.replyTo(requestId) ?? { characters: 0, thinkingCharacters: 0, toolCalls: 0 };
    for (const item of asItems(content)) {
      const block = asFields(item);
      if (block.type === "text") reply.characters += charactersIn(block.text);
      // Thinking that is not shown was billed all the same.
      else if (block.type === "thinking") reply.thinkingCharacters += charactersIn(block.thinking) || 1;
      const tool = block.type === "tool_use" && asName(block.name);
      if (!tool) continue;
      reply.characters += charactersIn(block.input);
      reply.toolCalls++;
      this.calls.set(block.id, tool);
      noteCall(thread, tool, asFields(block.input), requestId);
      this.onCall(thread, tool, asFields(block.input), requestId);
    }
  }

  readUserMessage(thread: Thread, content: unknown): void {
    for (const item of Array.isArray(content) ? content : [{ text: content }]) {
      const block = asFields(item);
      if (block.type === "tool_result") {
        const call = this.calls.get(block.tool_use_id) ?? "unknown";
        const tool = typeof call === "string" ? call : call.name;
        this.calls.set(block.tool_use_id, thread.toolResult(tool, charactersIn(block.content)));
      } else if (block.text === undefined) thread.grow("conversation", charactersIn(block));
      else this.onPrompt(thread, textIn(block.text));
    }
  }

  resultsOf(calls: unknown): Addition[] {
    return asItems(calls).flatMap((id) => {
      const result = this.calls.get(id);
      return typeof result === "object" ? result : [];
    });
  }
}
