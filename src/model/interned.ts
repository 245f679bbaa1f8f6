/** V8's one copy of a text, which compares with a literal or a key by its address. It keeps no longer text alive. */
export function interned(text: string): string {
  const keys: Record<string, 0> = Object.create(null);
  keys[text] = 0;
  return Object.keys(keys)[0];
}
