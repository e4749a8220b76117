// Our counters beside the other JavaScript tokenizers, which all count o200k.
import { atLeast, atMost, figure, type Options, type Row } from "../suite";
import { documentOf, megabytesPerSecond, openLaboratory, type Laboratory, type Result } from "./laboratory";
import type { Engine, Peer } from "./probe";

const OURS: Engine = { tokenizer: "o200k_base" };
const PEERS: Peer[] = ["js-tiktoken", "gpt-tokenizer", "tiktoken (wasm)"];

export default async function* peers(options: Options): AsyncGenerator<Row> {
  const laboratory = await openLaboratory(options);
  yield* load(laboratory);
  yield* unseen(laboratory);
  yield* keystroke(laboratory);
}

function* load(laboratory: Laboratory): Generator<Row> {
  const results = laboratory.compare([OURS, ...PEERS], "load", [documentOf(laboratory.corpus, 10_000)]);
  yield { measure: "Load and count 10 KB, ms", result: listed(results, ({ ms }) => ms) };
  yield speedUp("js-tiktoken", results[0]!, results[1]!, 20);
  yield speedUp("the fastest peer", results[0]!, fastestPeer(results), 5);
}

function* unseen(laboratory: Laboratory): Generator<Row> {
  const { markdown, cjk } = laboratory.corpus;
  const claude = (["claude_v3", "claude_v4_7"] as const).flatMap((tokenizer) => [
    { tokenizer, claudeCounter: "estimate" as const },
    ...(laboratory.hasClaudeVocabulary ? [{ tokenizer, claudeCounter: "vocabulary" as const }] : []),
  ]);
  if (!laboratory.hasClaudeVocabulary) yield { measure: "Claude's vocabulary", result: "skipped: not installed" };

  for (const [name, texts, least] of [
    ["Markdown", markdown, 2.5],
    ["CJK", cjk, 1],
  ] as const) {
    const results = laboratory.compare([OURS, ...PEERS, ...claude], "unseen", texts);
    const [ours, , , judge] = results as [Result, Result, Result, Result];
    if (ours.tokens !== judge.tokens) throw new Error(`We count ${ours.tokens} tokens and tiktoken ${judge.tokens}.`);
    const speed = (result: Result): number => megabytesPerSecond(texts, result);
    yield { measure: `Unseen ${name}, MB/s`, result: listed(results, speed) };
    yield speedUp("the fastest peer", ours, fastestPeer(results), least);
    for (const [index, { tokenizer, claudeCounter }] of claude.entries()) {
      const result = results[1 + PEERS.length + index]!;
      const row = speedUp("the fastest peer", result, fastestPeer(results), 1);
      yield { ...row, measure: `… ${tokenizer} ${claudeCounter} against the fastest peer` };
    }
    if (texts !== markdown) continue;
    yield {
      measure: "Memory added by loading and counting all of it, MB",
      result: listed(results, ({ megabytes }) => megabytes),
      target: atMost(ours.megabytes, 20, " MB"),
    };
  }
}

function* keystroke(laboratory: Laboratory): Generator<Row> {
  const results = laboratory.compare([OURS, ...PEERS], "keystroke", [documentOf(laboratory.corpus, 200_000)]);
  yield { measure: "Recount 200 KB after a keystroke, ms", result: listed(results, ({ ms }) => ms) };
  yield speedUp("js-tiktoken", results[0]!, results[1]!, 50);
}

function listed(results: Result[], value: (result: Result) => number): string {
  return ["ours", ...PEERS].map((name, index) => `${name} ${figure(value(results[index]!))}`).join(", ");
}

function fastestPeer(results: Result[]): Result {
  return results.slice(1, 1 + PEERS.length).sort((a, b) => a.ms - b.ms)[0]!;
}

function speedUp(against: string, ours: Result, peer: Result, least: number): Row {
  const times = peer.ms / ours.ms;
  return { measure: `… against ${against}`, result: `${figure(times)}×`, target: atLeast(times, least) };
}
