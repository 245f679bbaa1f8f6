/** Bad usage or configuration, found before any request: exit 2. The message says where, what and the likely fix. */
export class ConfigError extends Error {
  override name = 'ConfigError';
}

/** A page is past a stated limit, which is no plugin's fault. The summary groups by the message, so it names no URL. */
export class PageLimitError extends RangeError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | null | undefined)?.code;
}

/** Whether a write failed for want of room, in a file or in SQLite. */
export function isDiskFull(error: unknown): boolean {
  return /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE))$/.test(codeOf(error) ?? '');
}

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? '');
}

export const AFTER_DAMAGE = 'Start over with --fresh, or choose another --out.';

/** The message for what ends a run. SQLite's own names neither the place nor the way out. */
export function failureMessage(error: unknown): string {
  const message = messageOf(error);
  if (isDiskFull(error)) return `The disk is full (${message}). Make room, and the same command carries on.`;
  return isDamage(error) ? `The crawl in the output folder is damaged (${message}). ${AFTER_DAMAGE}` : message;
}
