export const LINK_KINDS = ['link', 'asset', 'redirect', 'sitemap'] as const;
export const PLACES_IN_ROW = 3;

const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const ROUGH = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export function formatCount(count: number): string {
  return WHOLE.format(count);
}

export function formatRate(rate: number): string {
  return rate < 100 ? ROUGH.format(Number(rate.toPrecision(2))) : WHOLE.format(rate);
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

const TONES: [RegExp, string][] = [
  [/^([4-9]\d\d|failed|broken|error)/, 'bad'],
  [/^(3\d\d|unverifiable|warning)/, 'warn'],
  [/^2\d\d/, 'good'],
  [/^new$/, 'fresh'],
];

/** The folder tree asks for the tone of every URL. */
const knownTones = new Map<string, string>();

/** The colour of a status, verdict or severity, as a class name. */
export function toneOf(label: string): string {
  if (!knownTones.has(label)) knownTones.set(label, TONES.find(([pattern]) => pattern.test(label))?.[1] ?? 'plain');
  return knownTones.get(label) as string;
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

function decodedLetters(escapes: string): string {
  try {
    const letters = decodeURIComponent(escapes);
    return /[\p{C}\p{Z}]/u.test(letters) ? escapes : letters;
  } catch {
    return escapes;
  }
}

/** Shows `caf%C3%A9` as `café`. What would be invisible, or would mean something else, stays escaped. */
export function readable(text: string): string {
  return text.includes('%') ? text.replace(/(?:%[89a-f][\da-f])+/gi, decodedLetters) : text;
}
