/** `exact` uses the published vocabulary, `reconstructed` an unofficial measured one. */
export type CounterKind = "exact" | "reconstructed" | "estimate";

/** "12,345". It avoids Intl, whose first use costs the CLI over 10 ms. */
export function grouped(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "950", "12.3k", "200k", "1.05M". */
export function short(count: number): string {
  if (count < 1000) return String(count);
  if (count < 999_500) return `${Number((count / 1000).toFixed(count < 100_000 ? 1 : 0))}k`;
  return `${Number((count / 1_000_000).toFixed(2))}M`;
}

/** A token count with `~` before an estimate. */
export function labelled(count: number, kind: CounterKind, format: (count: number) => string = grouped): string {
  return `${kind === "estimate" ? "~" : ""}${format(count)}`;
}

/** Rounded down, so that a share never seems to reach a limit that it has not. Only a whole is "100%". */
export function percent(fraction: number): string {
  // In floating point, 0.29 × 100 is just under 29.
  const whole = Math.floor(fraction * 100 + 1e-9);
  if (fraction > 0 && whole === 0) return "<1%";
  return `${fraction > 1 + 1e-9 ? Math.max(whole, 101) : whole}%`;
}

/** "1 file", "2 files". */
export function plural(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** "1 token", "~2,500 tokens". */
export function labelledTokens(count: number, kind: CounterKind): string {
  return labelled(count, kind, () => plural(count, "token"));
}

/** "+1,200", "-35", "0". */
export function signed(count: number, minus = "-"): string {
  return `${count > 0 ? "+" : count < 0 ? minus : ""}${grouped(Math.abs(count))}`;
}

/** "$1,234", "$12.30", "$0.082". A cost that is not zero never rounds to it. */
export function dollars(amount: number): string {
  if (amount === 0 || amount >= 999.995) return `$${grouped(amount)}`;
  return `$${amount.toFixed(Math.min(10, Math.max(2, 1 - Math.floor(Math.log10(amount)))))}`;
}
