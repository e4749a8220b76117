/** A fraction as a CSS length. */
export function across(fraction: number): string {
  return `${(Math.min(1, Math.max(0, fraction || 0)) * 100).toFixed(3)}%`;
}
