// What the real clients sent for each run of each probe: how often each marker came, and nothing of their own prompts.
import { readFileSync, writeFileSync } from "node:fs";

const FILE = new URL("recordings.json", import.meta.url);
const MARKER = /mk-([a-z0-9-]+?)-zz/g;

/** By the id of each run, the markers that were sent, with a repeat for each time. */
export function readRecordings() {
  const lines = Object.entries(JSON.parse(readFileSync(FILE, "utf8")));
  return new Map(lines.map(([id, markers]) => [id, markers.split(" ").filter(Boolean)]));
}

/** One run a line, so that a change in a client reads well as a diff. */
export function writeRecordings(recordings) {
  const lines = [...recordings].map(([id, markers]) => [id, markers.toSorted().join(" ")]);
  writeFileSync(FILE, `${JSON.stringify(Object.fromEntries(lines.sort(([a], [b]) => (a < b ? -1 : 1))), null, 2)}\n`);
}

/** NULs are dropped first, so that a marker in UTF-16 is seen. */
export function markersIn(text) {
  return [...text.replace(/\\u0000|\0/g, "").matchAll(MARKER)].map(([, marker]) => marker);
}

/** A hook's output is known only by running the hook, which Token Budget never does. */
export function withoutHookOutput(markers) {
  return markers.filter((marker) => !marker.endsWith("-hook"));
}

/** "rule-none: recorded 1, found 0" for each marker whose counts differ. */
export function differences(recorded, found) {
  const times = (markers, wanted) => markers.filter((marker) => marker === wanted).length;
  return [...new Set([...recorded, ...found])]
    .filter((marker) => times(recorded, marker) !== times(found, marker))
    .map((marker) => `${marker}: recorded ${times(recorded, marker)}, found ${times(found, marker)}`);
}
