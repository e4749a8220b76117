import { Composer, isScalar, Lexer, Parser, visit, type CST, type Document } from "yaml";
import { parsePlainYaml } from "./plain-yaml";

/** The composer recurses, and V8 aborts the process when it has to compile a regular expression on a full stack. */
const DEEPEST_NESTING = 64;
/** About 25,000 lines of keys, which take a second and 100 MB. */
const MOST_LEXEMES = 200_000;

/** As the library's `parse`, in bounded time and memory. It throws for faulty YAML, and for an alias bomb. */
export function parseYaml(text: string, uniqueKeys: boolean): unknown {
  const plain = parsePlainYaml(text);
  if (plain !== undefined) return plain;
  // The library's own check compares each key with every other.
  const composer = new Composer({ logLevel: "error", uniqueKeys: false });
  const [document, another] = composer.compose(tokensOf(text), true, text.length);
  if (!document || another || document.errors.length > 0 || (uniqueKeys && repeatsKey(document))) {
    throw new SyntaxError("It is not valid YAML.");
  }
  return document.toJS();
}

function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  let lexemes = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (++lexemes > MOST_LEXEMES || parser.stack.length > DEEPEST_NESTING) throw new RangeError("It is too much YAML.");
    yield* parser.next(lexeme);
  }
  yield* parser.end();
}

function repeatsKey(document: Document): boolean {
  let repeats = false;
  visit(document, {
    Map(_, { items }) {
      repeats ||= new Set(items.map(({ key }) => (isScalar(key) ? key.value : key))).size < items.length;
    },
  });
  return repeats;
}
