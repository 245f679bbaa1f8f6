import { compilePattern } from '../../model/pattern.js';

const compiled = new Map<string, RegExp>();

/** Compiled patterns are kept, since a login's settings hold only a few. */
export function matches(pattern: string, text: string): boolean {
  if (!compiled.has(pattern)) compiled.set(pattern, compilePattern(pattern));
  return (compiled.get(pattern) as RegExp).test(text);
}
