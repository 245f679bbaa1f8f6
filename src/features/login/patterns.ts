import { compilePattern } from '../../model/pattern.js';

const compiled = new Map<string, RegExp>();

/** For the patterns of a login's settings, which are few. */
export function matches(pattern: string, text: string): boolean {
  if (!compiled.has(pattern)) compiled.set(pattern, compilePattern(pattern));
  return (compiled.get(pattern) as RegExp).test(text);
}
