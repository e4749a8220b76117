import { getDefaults, Lexer, Tokenizer, type MarkedToken, type Token, type Tokens } from "marked";
import { parsedOnce, type Document, type Span } from "./document";
import { frontmatterOf } from "./frontmatter";
import { lexedEnd } from "./line-limit";
import { cachedByText } from "./recent";

/**
 * A top-level block of CommonMark, without the blank lines after it. Tables are paragraphs. A list, quote or paragraph
 * of over 8,192 characters comes as several blocks.
 */
export interface Block extends Span {
  /**
   * `type` is "heading" (with `depth` and `text`), "paragraph", "list", "blockquote", "code", "html", "hr" or "def".
   * Its text has LF line ends. The blocks inside it are lexed, and its inline text is not: see `inlineTokens`.
   */
  readonly token: MarkedToken;
}

// The lexer takes quadratic time or worse on long lists, lazy quotes and nested emphasis. It is only ever shown a window
// of the text and a few levels of nesting, which keeps the whole linear.
const BLOCK_WINDOW = 8192;
const INLINE_WINDOW = 2048;
const DEEPEST_NESTING = 8;
const LEAST_WINDOW = 2048;

/** After a keystroke, only the windows around it are lexed again. */
const lexWindow = cachedByText(lex, 2 ** 20);

const blocksByStart = parsedOnce(() => new Map<number, readonly Block[]>());

/** The blocks of a document's body, which starts after its frontmatter unless `from` says otherwise. */
export function blocksOf(document: Document, from: number = frontmatterOf(document).end): readonly Block[] {
  const known = blocksByStart(document);
  const blocks = known.get(from) ?? blocksIn(document.text, from);
  known.set(from, blocks);
  return blocks;
}

/** For text that is not a document's. */
export function blocksIn(text: string, from = 0): Block[] {
  const limit = Math.max(from, lexedEnd(text));
  const body = text.slice(from, limit).replace(/\r\n?/g, "\n");
  const inSource = sourceOffsets(text, from);
  const blocks: Block[] = [];
  for (let at = 0; at < body.length;) {
    const { finished, next } = nextBlocks(body, at);
    for (const { start, end, token } of finished)
      blocks.push({ start: inSource(at + start), end: inSource(at + end), token });
    at += next;
  }
  const rest = text.slice(limit);
  if (rest !== "") blocks.push({ start: limit, end: text.length, token: { type: "code", raw: rest, text: rest } });
  return blocks;
}

/** The code spans, links, emphasis, HTML and plain text in the `text` of a paragraph or a heading. */
export function inlineTokens(text: string): MarkedToken[] {
  const tokens: Token[] = [];
  for (let start = 0; start < text.length;) {
    const end =
      endOfLast("\n", text, start, INLINE_WINDOW) ??
      endOfLast(" ", text, start, INLINE_WINDOW) ??
      start + INLINE_WINDOW;
    tokens.push(...new BoundedLexer().inlineTokens(text.slice(start, end)));
    start = end;
  }
  return tokens as MarkedToken[];
}

/** The blocks that a window finishes, and where the next one starts. Offsets are from the window's start. */
interface Progress {
  readonly finished: readonly Block[];
  readonly next: number;
}

function nextBlocks(body: string, start: number, isWidest = false): Progress {
  const widest = endOfLast("\n", body, start, BLOCK_WINDOW) ?? (body.indexOf("\n", start) + 1 || body.length);
  const end = isWidest || widest === body.length ? widest : steadyCut(body, start, widest);
  const blocks = lexWindow(body.slice(start, end));
  const last = blocks.at(-1);
  if (!last || end === body.length) return { finished: blocks, next: end - start };
  // The last block may go on past the window, so the next window starts with it. A link definition before it changes
  // how it is read, and goes along.
  const again = blocks.length > 2 && blocks.at(-2)?.token.type === "def" ? -2 : -1;
  if (last.start > 0) return { finished: blocks.slice(0, again), next: blocks.at(again)?.start ?? last.start };
  return end === widest ? startOfLongBlock(body.slice(start), last, end - start) : nextBlocks(body, start, true);
}

function startOfLongBlock(rest: string, block: Block, shown: number): Progress {
  const { token } = block;
  if (token.type === "code" || token.type === "html") {
    // These take linear time, and what is inside them must not be read as Markdown.
    const whole = lex(rest, 1);
    return { finished: whole, next: whole[0]?.end ?? shown };
  }
  if (token.type !== "list" || token.items.length < 2) return { finished: [block], next: shown };
  const items = token.items.slice(0, -1);
  const raw = items.map((item) => item.raw).join("");
  return { finished: [blockAt(rest, 0, raw.length, { ...token, items, raw })], next: raw.length };
}

/** A line end that is picked by its line and not by its offset, so that an edit leaves later windows as they were. */
function steadyCut(body: string, start: number, widest: number): number {
  for (let at = body.indexOf("\n", start + LEAST_WINDOW) + 1; at > 0 && at < widest;) {
    const next = body.indexOf("\n", at) + 1;
    if ((next - at) % 8 === 0) return at;
    at = next;
  }
  return widest;
}

function lex(text: string, mostBlocks = Infinity): Block[] {
  const starts: number[] = [];
  const tokens: Token[] = [];
  // The tokens' raw texts do not always add up to the source, so each start is read from what is left to lex.
  const beforeBlock = (rest: string, into: Token[]): Tokens.Space | undefined => {
    if (into !== tokens) return undefined;
    starts[tokens.length] = text.length - rest.length;
    return tokens.length < mostBlocks ? undefined : { type: "space", raw: rest };
  };
  new BoundedLexer(beforeBlock).blockTokens(text, tokens);
  starts[tokens.length] = text.length;
  return (tokens as MarkedToken[]).flatMap((token, at) =>
    token.type === "space" ? [] : blockAt(text, starts[at] ?? 0, starts[at + 1] ?? text.length, token),
  );
}

function blockAt(body: string, start: number, next: number, token: MarkedToken): Block {
  let end = next;
  while (end > start && body[end - 1] === "\n") end--;
  return { start, end, token };
}

/** Where a window ends if it is to end with `mark`, or with the text. */
function endOfLast(mark: string, text: string, start: number, size: number): number | undefined {
  if (start + size >= text.length) return text.length;
  const at = text.slice(start, start + size).lastIndexOf(mark);
  return at === -1 ? undefined : start + at + 1;
}

/** Runs three huge expressions only where a cheap test says they can match: V8 takes long to compile them. */
class PrecheckingTokenizer extends Tokenizer {
  override blockquote(rest: string): Tokens.Blockquote | undefined {
    return /^ {0,3}>/.test(rest) ? super.blockquote(rest) : undefined;
  }

  override html(rest: string): Tokens.HTML | undefined {
    return /^ {0,3}</.test(rest) ? super.html(rest) : undefined;
  }

  override lheading(rest: string): Tokens.Heading | undefined {
    const blank = rest.indexOf("\n\n", 1);
    const hasUnderline = /\n {0,3}(?:=+|-+)[ \t]*$/m.test(blank === -1 ? rest : rest.slice(0, blank));
    return hasUnderline ? super.lheading(rest) : undefined;
  }
}

class BoundedLexer extends Lexer {
  private nesting = 0;

  constructor(beforeBlock?: (rest: string, into: Token[]) => Tokens.Space | undefined) {
    const extensions = beforeBlock && { block: [beforeBlock], renderers: {}, childTokens: {} };
    super({ ...getDefaults(), gfm: false, silent: true, extensions, tokenizer: new PrecheckingTokenizer() });
  }

  override blockTokens<List extends Token[]>(text: string, tokens: List, wasClipped?: boolean): List {
    this.deeper(() => super.blockTokens(text, tokens, wasClipped));
    return tokens;
  }

  override inlineTokens(text: string, tokens: Token[] = []): Token[] {
    this.deeper(() => super.inlineTokens(text, tokens));
    return tokens;
  }

  private deeper(lexInside: () => void): void {
    if (this.nesting > DEEPEST_NESTING) return;
    this.nesting++;
    lexInside();
    this.nesting--;
  }
}

/** Maps offsets in the body with LF line ends back to the source. They must be asked for in rising order. */
function sourceOffsets(text: string, from: number): (offset: number) => number {
  let shift = from;
  let nextReturn = text.indexOf("\r\n", from);
  return (offset) => {
    while (nextReturn !== -1 && nextReturn < offset + shift) {
      shift++;
      nextReturn = text.indexOf("\r\n", nextReturn + 2);
    }
    return offset + shift;
  };
}
