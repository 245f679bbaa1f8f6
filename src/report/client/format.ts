const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const ROUGH = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export function formatCount(count: number): string {
  return WHOLE.format(count);
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${ROUGH.format(bytes / 1000 ** power)} ${units[power]}`;
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${WHOLE.format(ms)} ms`;
  if (ms < 120_000) return `${ROUGH.format(ms / 1000)} s`;
  return ms < 7_200_000 ? `${ROUGH.format(ms / 60_000)} min` : `${ROUGH.format(ms / 3_600_000)} h`;
}

/** The colour of a status or verdict, as a class name. */
export function toneOf(label: string): string {
  if (/^([4-9]\d\d|failed|broken)/.test(label)) return 'bad';
  if (/^(3\d\d|unverifiable|forbidden)/.test(label)) return 'warn';
  return /^2\d\d/.test(label) ? 'good' : 'plain';
}
