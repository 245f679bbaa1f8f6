/** Why a text gave no value. */
export interface Unreadable {
  problem: string;
}

/** A space or apostrophe belongs to a number only before a group of three digits. */
const NUMERAL = /(?:(?<![\p{L}\d.,])[.,])?\d+(?:[.,]\d+|[\s'’]\d{3}(?!\d))*/gu;
const MINUS_BEFORE = /(?:(?<![\p{L}\d])[-−](?:\p{Lu}{0,2}\p{Sc}\s?)?|(?:\p{Sc}|\b(?:CHF|EUR|GBP|USD))[-−])$/u;
const SCALE_AFTER = /^(?:[kKMB]\b|bn\b| ?(?:thousand|[mb]illion|Mio|Mrd)\b| ?[¼-¾⅐-⅞万億亿])/;
/** Groups of three, or India's groups of two, all set off by the same mark. */
const GROUPED = /^[1-9]\d{0,2}(\D)(?:(?:\d{3}\1)*|(?:\d{2}\1)*)\d{3}$/;
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;

const decimalMarks = new Map<string, string>();

function decimalMarkOf(locale: string): string {
  if (!decimalMarks.has(locale)) {
    decimalMarks.set(locale, new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).format(1.5)[1]);
  }
  return decimalMarks.get(locale) as string;
}

function magnitudeOf(numeral: string, locale: string | null): number | Unreadable {
  const [, whole, mark, fraction] = /^(.*)([.,])(\d+)$/s.exec(numeral) ?? [];
  let hasFraction = mark !== undefined && !whole.includes(mark);
  if (AMBIGUOUS.test(numeral)) {
    if (locale === null) return { problem: `"${mark}" may mark thousands or decimals (set locale)` };
    hasFraction = decimalMarkOf(locale) === mark;
  }
  const integer = hasFraction ? whole : numeral;
  if (/\D/.test(integer) && !GROUPED.test(integer)) return { problem: 'its digits are not grouped as in a number' };
  const value = Number(`${integer.replace(/\D/g, '')}.${hasFraction ? fraction : 0}`);
  return value <= Number.MAX_SAFE_INTEGER ? value : { problem: 'it has too many digits for a number' };
}

/** Reads the one number in a text such as `$1,200.50` or `1.200,50 €`. It never guesses. */
export function parseNumber(written: string, locale: string | null): number | Unreadable {
  const text = written.replace(/[，－．０-９]/g, (wide) => wide.normalize('NFKC'));
  const [found, another] = text.matchAll(NUMERAL);
  if (!found) return { problem: 'it holds no number' };
  if (another) return { problem: 'it holds several numbers (pick one with regex)' };
  if (SCALE_AFTER.test(text.slice(found.index + found[0].length))) {
    return { problem: 'a multiplier or fraction follows the digits' };
  }
  const magnitude = magnitudeOf(found[0], locale);
  const negative = MINUS_BEFORE.test(text.slice(0, found.index));
  return typeof magnitude === 'number' && negative ? 0 - magnitude : magnitude;
}
