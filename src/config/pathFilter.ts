import { unescape as percentDecode } from 'node:querystring';
import { createContext, Script } from 'node:vm';
import { compilePattern } from '../model/pattern.js';

const MOST_MATCH_MS = 250;

export interface PathPatterns {
  include?: string[];
  exclude?: string[];
  /** Whether the patterns are looked for in the whole URL, and not only in its path. */
  wholeUrl?: boolean;
}

/**
 * Makes the test of whether a URL passes the patterns. They may be a stranger's, so a match has a time limit. Past it,
 * the test throws, then and ever after.
 */
export function pathFilter({ include = [], exclude = [], wholeUrl }: PathPatterns): (url: string) => boolean {
  if (include.length + exclude.length === 0) return () => true;
  const [wanted, unwanted] = [include.map(compilePattern), exclude.map(compilePattern)];
  let texts: string[] = [];
  const isFound = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
  const context = createContext({
    passes: () => !unwanted.some(isFound) && (wanted.length === 0 || wanted.some(isFound)),
  });
  const script = new Script('passes()');
  let isTooSlow = false;

  return (url) => {
    const text = wholeUrl ? url : new URL(url).pathname;
    texts = [text, percentDecode(text)];
    // A second try tells a slow pattern from a busy machine.
    for (let tries = 0; tries < 2 && !isTooSlow; tries++) {
      try {
        return script.runInContext(context, { timeout: MOST_MATCH_MS });
      } catch {
        isTooSlow = tries > 0;
      }
    }
    throw new Error(`a pattern takes longer than ${MOST_MATCH_MS} ms to match`);
  };
}
