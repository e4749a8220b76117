import { expect, test } from "vitest";
import { NonNegativeLeastSquares } from "../../../scripts/claude/least-squares";

function solve(...rows: [sample: number[], target: number, weight?: number][]): number[] {
  const problem = new NonNegativeLeastSquares(2);
  for (const [sample, target, weight = 1] of rows) problem.add(sample, target, weight);
  return problem.solve().map((coefficient) => Number(coefficient.toFixed(6)));
}

test("finds the coefficients behind exact samples", () => {
  expect(solve([[1, 1], 5], [[2, 1], 7], [[0, 3], 9])).toEqual([2, 3]);
});

test("holds a coefficient at zero rather than let it go negative", () => {
  expect(solve([[1, 0], 4], [[1, 1], 2])).toEqual([3, 0]);
});

test("follows the heavier sample, and gives NaN for a feature that it never saw", () => {
  expect(solve([[1, 0], 1, 3], [[1, 0], 5, 1])).toEqual([2, NaN]);
});
