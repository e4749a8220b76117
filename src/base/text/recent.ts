/** Remembers what `compute` gave for the texts that were asked about lately: at most twice `capacity` characters. */
export function cachedByText<Value>(compute: (text: string) => Value, capacity: number): (text: string) => Value {
  // When `recent` is full it becomes `older`, so whatever went unused for a generation is dropped at no cost.
  let recent = new Map<string, Value>();
  let older = new Map<string, Value>();
  let size = 0;

  return (text) => {
    if (text.length > capacity) return compute(text);
    const known = recent.get(text);
    if (known !== undefined) return known;
    const copy = detached(text);
    const value = older.get(text) ?? compute(copy);
    size += text.length;
    if (size > capacity) [older, recent, size] = [recent, new Map<string, Value>(), text.length];
    recent.set(copy, value);
    return value;
  };
}

/** In V8 a slice keeps its whole document alive. Slicing a concatenation makes a copy first. */
export function detached(slice: string): string {
  return ` ${slice}`.slice(1);
}
