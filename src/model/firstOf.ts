/** Asks each part in turn, and returns the first result that is not undefined. */
export function firstOf<Part, T>(parts: Part[], ask: (part: Part) => T | undefined): T | undefined {
  for (const part of parts) {
    const result = ask(part);
    if (result !== undefined) return result;
  }
  return undefined;
}
