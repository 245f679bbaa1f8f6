import { codeOf } from '../../api/errors.js';

/** An error for a damaged store, with the code that SQLite gives to damage that it finds by itself. */
export function damage(reason: string): Error {
  return Object.assign(new Error(reason), { code: 'SQLITE_CORRUPT' });
}

/** The parser's own message would quote the garbage. */
const UNREADABLE = 'a stored value is unreadable';

export function parseStored<T>(json: string): T {
  try {
    return JSON.parse(json);
  } catch {
    throw damage(UNREADABLE);
  }
}

/** SQLite keeps no checksums, so garbage mostly shows as some other failure of the work on a store. */
export function explainFailure(error: unknown, isSound: () => boolean): unknown {
  if (error instanceof SyntaxError) return damage(UNREADABLE);
  const code = codeOf(error) ?? '';
  const mayBeDamage =
    /^SQLITE_(CONSTRAINT|ERROR|MISMATCH|TOOBIG)/.test(code) ||
    error instanceof TypeError ||
    error instanceof RangeError;
  return mayBeDamage && !isSound() ? damage('its rows contradict each other') : error;
}
