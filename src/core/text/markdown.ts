import { getDefaults, Lexer, type MarkedToken, type Token } from "marked";
import { parsedOnce, type Document, type Span } from "./document";
import { frontmatterOf } from "./frontmatter";

/** A top-level block of CommonMark, without the blank lines after it. Tables are paragraphs. */
export interface Block extends Span {
  /**
   * `type` is "heading" (with `depth` and `text`), "paragraph", "list", "blockquote", "code", "html", "hr" or "def".
   * Its text has LF line ends. The blocks inside it are lexed, and its inline text is not: see `inlineTokens`.
   */
  readonly token: MarkedToken;
}

/** Each level of lists and quotes reads its text again, so the levels below this one are left unread. */
const DEEPEST_NESTING = 12;

const blocksByStart = parsedOnce(() => new Map<number, readonly Block[]>());

/** The blocks of a document's body, which starts after its frontmatter unless `from` says otherwise. */
export function blocksOf(document: Document, from: number = frontmatterOf(document).end): readonly Block[] {
  const known = blocksByStart(document);
  const blocks = known.get(from) ?? blocksIn(document.text, from);
  known.set(from, blocks);
  return blocks;
}

/** For text that is not a document's. Nothing is cached. */
export function blocksIn(text: string, from = 0): Block[] {
  const body = text.slice(from).replace(/\r\n?/g, "\n");
  const inSource = sourceOffsets(text, from);
  const starts: number[] = [];
  const tokens: Token[] = [];
  // The tokens' raw texts do not always add up to the source, so each start is read from what is left to lex.
  const noteStart = (rest: string, into: Token[]): undefined => {
    if (into === tokens) starts[tokens.length] = body.length - rest.length;
  };
  const extensions = { block: [noteStart], renderers: {}, childTokens: {} };
  new BlockLexer({ ...getDefaults(), gfm: false, silent: true, extensions }).blockTokens(body, tokens);

  const blocks: Block[] = [];
  for (const [at, token] of (tokens as MarkedToken[]).entries()) {
    if (token.type === "space") continue;
    const start = starts[at] ?? body.length;
    let end = starts[at + 1] ?? body.length;
    while (end > start && body[end - 1] === "\n") end--;
    blocks.push({ start: inSource(start), end: inSource(end), token });
  }
  return blocks;
}

/** The code spans, links, emphasis, HTML and plain text in the `text` of a paragraph or a heading. */
export function inlineTokens(text: string): MarkedToken[] {
  return Lexer.lexInline(text, { ...getDefaults(), gfm: false, silent: true }) as MarkedToken[];
}

class BlockLexer extends Lexer {
  private nesting = 0;

  override blockTokens<Tokens extends Token[]>(text: string, tokens: Tokens, wasClipped?: boolean): Tokens {
    if (this.nesting > DEEPEST_NESTING) return tokens;
    this.nesting++;
    super.blockTokens(text, tokens, wasClipped);
    this.nesting--;
    return tokens;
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
