/** Weighted least squares in which no coefficient is negative. It keeps only the normal equations, not the samples. */
export class NonNegativeLeastSquares {
  /** The weighted sums of each feature times each other, row by row. */
  private readonly products: Float64Array;
  /** The weighted sums of each feature times the target. */
  private readonly targets: Float64Array;

  constructor(private readonly size: number) {
    this.products = new Float64Array(size * size);
    this.targets = new Float64Array(size);
  }

  add(sample: ArrayLike<number>, target: number, weight: number): void {
    const present = Array.from(sample, (value, index) => ({ value, index })).filter(({ value }) => value !== 0);
    for (const row of present) {
      this.targets[row.index]! += weight * row.value * target;
      for (const column of present)
        this.products[row.index * this.size + column.index]! += weight * row.value * column.value;
    }
  }

  /** By coordinate descent. The coefficient of a feature that no sample has is NaN. */
  solve(): number[] {
    const { size, products, targets } = this;
    const coefficients = new Float64Array(size);
    const isSeen = (feature: number): boolean => products[feature * size + feature]! > 0;
    for (let largestStep = Infinity; largestStep > 1e-9;) {
      largestStep = 0;
      for (let row = 0; row < size; row++) {
        if (!isSeen(row)) continue;
        let residual = targets[row]!;
        for (let column = 0; column < size; column++)
          residual -= products[row * size + column]! * coefficients[column]!;
        const step = Math.max(residual / products[row * size + row]!, -coefficients[row]!);
        coefficients[row]! += step;
        largestStep = Math.max(largestStep, Math.abs(step));
      }
    }
    return Array.from(coefficients, (coefficient, feature) => (isSeen(feature) ? coefficient : NaN));
  }
}
