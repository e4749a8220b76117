// `@lezer/markdown` as two passes, with what it leaves out: footnotes, and whether a reference is defined.
import type { Tree } from "@lezer/common";
import { InlineContext, parser, Strikethrough, Table, type MarkdownConfig, type MarkdownParser } from "@lezer/markdown";

const DEEPEST_NESTING = 64;
const LONGEST_LABEL = 999;
const BLOCKS =
  "LinkReference IndentedCode FencedCode Blockquote HorizontalRule BulletList OrderedList ATXHeading HTMLBlock SetextHeading";

const footnotes: MarkdownConfig = {
  defineNodes: [
    {
      name: "Footnote",
      block: true,
      composite(_, line): boolean {
        if (line.next === -1) return true;
        if (line.indent < line.baseIndent + 4) return false;
        line.moveBaseColumn(line.baseIndent + 4);
        return true;
      },
    },
  ],
  parseBlock: [
    {
      name: "Footnote",
      before: "FencedCode",
      endLeaf: (_, line) => footnoteLabelAt(line.text, line.pos) !== undefined,
      parse(context, line): false | null {
        const label = footnoteLabelAt(line.text, line.pos);
        if (label === undefined) return false;
        const start = context.lineStart + line.pos;
        context.startComposite("Footnote", line.pos);
        context.addElement(context.elt("LinkLabel", start, start + label.length));
        line.moveBase(line.skipSpace(line.pos + label.length + 1));
        return null;
      },
    },
  ],
};

const blocksOnly: MarkdownConfig = {
  parseInline: [{ name: "Skip", before: "Escape", parse: (context) => context.end }],
  parseBlock: [
    {
      name: "TooDeep",
      before: "LinkReference",
      parse(context, line): boolean {
        if (context.depth < DEEPEST_NESTING) return false;
        context.addElement(
          context.elt("CodeBlock", context.lineStart + line.pos, context.lineStart + line.text.length),
        );
        context.nextLine();
        return true;
      },
    },
  ],
};

/** Of the text that is being parsed. */
let defined: ReadonlySet<string> = new Set();

/** The library takes any brackets for a link, and so misses the one around them in `[app/[id]](app)`. */
const definedReferencesOnly: MarkdownConfig = {
  // Looking for a hard break takes quadratic time in a run of spaces.
  remove: [...BLOCKS.split(" "), "HardBreak"],
  parseInline: [
    {
      name: "PlainBrackets",
      before: "LinkEnd",
      parse(context, next, at): number {
        if (next !== 93 /* ] */ || context.char(at + 1) === 40 /* ( */) return -1;
        const openers = [InlineContext.linkStart, InlineContext.imageStart];
        const index = Math.max(...openers.map((type) => context.findOpeningDelimiter(type) ?? -1));
        const opener = index === -1 ? null : context.getDelimiterAt(index);
        if (!opener) return -1;
        const [, second] = /^\[([^[\]]+)\]/.exec(context.slice(at + 1, at + LONGEST_LABEL)) ?? [];
        if (at - opener.to < LONGEST_LABEL && defined.has(labelOf(second ?? context.slice(opener.to, at)))) return -1;
        for (const element of context.takeContent(index)) context.addElement(element);
        return at + 1;
      },
    },
  ],
};

let blockParser: MarkdownParser | undefined;
let inlineParser: MarkdownParser | undefined;

export function parseBlocks(text: string): Tree {
  return (blockParser ??= parser.configure([Table, footnotes, blocksOnly])).parse(text);
}

/** A paragraph's text, in a document that defines these labels. */
export function parseInline(text: string, labels: ReadonlySet<string>): Tree {
  defined = labels;
  return (inlineParser ??= parser.configure([Strikethrough, definedReferencesOnly])).parse(text);
}

/** The same for all spellings of one label. */
export function labelOf(written: string): string {
  return written.trim().replace(/\s+/g, " ").toLowerCase();
}

function footnoteLabelAt(line: string, at: number): string | undefined {
  return line.startsWith("[^", at) ? /^\[\^[^\]\s]+\](?=:)/.exec(line.slice(at))?.[0] : undefined;
}
