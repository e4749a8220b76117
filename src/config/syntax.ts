// The config as JSON with comments, before its keys mean anything.
import { parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";

export interface SyntaxFault {
  readonly offset: number;
  readonly message: string;
}

export interface Syntax {
  /** Absent for a text with nothing but white space and comments. */
  readonly tree?: Node;
  readonly fault?: SyntaxFault;
}

const BACKSLASH_HELP = "A backslash has to be doubled in JSON. Write paths with / or with \\\\.";

const HELP: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: "A comma is missing before this.",
  ColonExpected: "A colon is missing after the key.",
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  ValueExpected: "A value is missing here.",
  PropertyNameExpected: "A key in double quotes is missing here.",
  EndOfFileExpected: "The config has ended before this. Keep all its keys in one pair of braces.",
  UnexpectedEndOfString: "A closing double quote is missing.",
  UnexpectedEndOfComment: "A closing */ is missing.",
  InvalidEscapeCharacter: BACKSLASH_HELP,
  InvalidUnicode: BACKSLASH_HELP,
  InvalidSymbol:
    "This is not valid JSON. Put keys and text in straight double quotes, and write numbers as plain digits.",
};

/** No key of the config lies half as deep, and the parser recurses. */
const MOST_DEPTH = 32;

/** `allowsEscapes` is for text that is only edited: an agent's settings may well have "\n" in a string. */
export function syntaxOf(text: string, { allowsEscapes = false } = {}): Syntax {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    return { tree, fault: errors[0] ? explained(text, errors[0]) : tree && misreadIn(tree, 0, allowsEscapes) };
  } catch (error) {
    if (error instanceof RangeError) return { fault: tooDeep(0) };
    throw error;
  }
}

function explained(text: string, { error, offset }: ParseError): SyntaxFault {
  if (/^\d,\d$/.test(text.slice(Math.max(0, offset - 2), offset + 1))) {
    return { offset, message: "A number in JSON has no comma. Write 20000, or 0.8." };
  }
  if (/^(?:<{7}|={7}|>{7})/.test(text.slice(offset, offset + 7))) {
    return { offset, message: "This marks a merge conflict. Resolve it." };
  }
  return { offset, message: HELP[printParseErrorCode(error)] ?? "This is not valid JSON. Fix the syntax here." };
}

/** Valid JSON that does not say what its writer meant: a key given twice, or "docs\notes" with a line end in it. */
function misreadIn(node: Node, depth: number, allowsEscapes: boolean): SyntaxFault | undefined {
  if (depth > MOST_DEPTH) return tooDeep(node.offset);
  if (!allowsEscapes && node.type === "string" && /[\b\f\n\r\t]/.test(String(node.value))) {
    return { offset: node.offset, message: BACKSLASH_HELP };
  }
  const keys = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key: unknown = child.type === "property" ? child.children?.[0]?.value : child;
    if (keys.has(key)) return { offset: child.offset, message: `${JSON.stringify(key)} is set twice. Remove one.` };
    keys.add(key);
    const fault = misreadIn(child, depth + 1, allowsEscapes);
    if (fault) return fault;
  }
  return undefined;
}

function tooDeep(offset: number): SyntaxFault {
  return { offset, message: "This is nested deeper than any key of the config. Remove the extra brackets." };
}
