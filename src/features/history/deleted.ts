import type { Auditor } from "../../audit/auditor";
import type { Measurement } from "../../audit/measurement";
import { attempted } from "../../base/errors";
import { overlay } from "../../files/overlay";
import { childOf } from "../../files/paths";
import { measurementAt } from "../diff/compare";

const STAND_IN = new TextEncoder().encode("Deleted.\n");

/** Puts a stand-in where each file was and sees which are read, so that each agent's own rules say what is context. */
export function wouldBeRead(auditor: Auditor, deleted: readonly string[], measurement: Measurement): string[] {
  const { files } = auditor.memo.context;
  const realPathOf = (path: string): string => childOf(auditor.workspace.root, path);
  const gone = deleted.filter((path) => !attempted(() => files.stat(realPathOf(path))));
  const restored = overlay(files, new Map(gone.map((path) => [realPathOf(path), STAND_IN])));
  const wasRead = new Set<string>();
  const read = (file: string): Uint8Array => {
    wasRead.add(file);
    return restored.read(file);
  };
  measurementAt(
    auditor,
    { stat: (path) => restored.stat(path), list: (path) => restored.list(path), read },
    measurement,
  );
  return gone.filter((path) => wasRead.has(realPathOf(path)));
}
