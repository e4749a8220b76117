// Common characters are classed by plain ranges, which must agree with Unicode's classes.
import { expect, test } from "vitest";
import * as bpe from "../../src/tokens/bpe/utf8-text";
import * as claude from "../../src/tokens/claude/characters";
import { normalize } from "../../src/tokens/claude/normalize";

const between = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at));
const BASIC = [...between(0xa1, 0xd7ff), ...between(0xe000, 0xffff)];

test("for the vocabularies", () => {
  const kinds = [
    [bpe.SYMBOL, /[\p{P}\p{S}]/u],
    [bpe.CASELESS, /[\p{Lo}\p{Lm}]/u],
    [bpe.LOWER, /\p{Ll}/u],
    [bpe.MARK, /\p{M}/u],
  ];
  const isWrong = (char) => kinds.some(([kind, all]) => Boolean(bpe.toUtf8(char).kinds[0] & kind) !== all.test(char));
  expect([...BASIC, ...between(0x1f000, 0x1faff)].filter(isWrong)).toEqual([]);
});

test("for Claude", () => {
  const classOf = (char) => claude.charactersOf(char).classes[0];
  const marks = BASIC.filter((char) => classOf(char) === classOf("!"));
  expect(marks.filter((char) => !/(?![\p{Alphabetic}\p{Script=Han}])[\p{P}\p{S}\p{M}\p{Cf}]/u.test(char))).toEqual([]);
  expect(BASIC.filter((char) => classOf(char) === claude.LOWER && !/\p{Lowercase}/u.test(char))).toEqual([]);
  expect(BASIC.filter((char) => classOf(char) === claude.CASELESS && !/\p{Alphabetic}/u.test(char))).toEqual([]);
});

test("a character that is taken to need no normalising needs none", () => {
  // A control character is dropped, and sends the text the long way.
  const isWrong = (char) => normalize(`e${char}${char}=`, true) !== normalize(`e${char}${char}=\x01`, true);
  expect(BASIC.filter(isWrong)).toEqual([]);
});
