import { distance } from "fastest-levenshtein";

/** The candidates that `typed` most likely meant, best first. */
export function nearest(typed: string, candidates: Iterable<string>, most = 3): string[] {
  const wanted = typed.slice(0, 200).toLowerCase();
  return [...candidates]
    .map((candidate) => ({ candidate, apart: distance(wanted, candidate.toLowerCase()) }))
    .sort((a, b) => a.apart - b.apart)
    .slice(0, most)
    .map(({ candidate }) => candidate);
}
