import type { AnyNode } from 'domhandler';
import { select, textOf } from '../../src/index.js';
import { parseNumber, type Unreadable } from './number.js';

const SIGNS = new Map(
  Object.entries({
    '€': 'EUR',
    '£': 'GBP',
    '₹': 'INR',
    '₽': 'RUB',
    '₩': 'KRW',
    '₺': 'TRY',
    '₴': 'UAH',
    '₪': 'ILS',
    '₫': 'VND',
    '₱': 'PHP',
    '฿': 'THB',
    '₦': 'NGN',
    $: 'USD',
    US$: 'USD',
    R$: 'BRL',
    C$: 'CAD',
    CA$: 'CAD',
    A$: 'AUD',
    AU$: 'AUD',
    NZ$: 'NZD',
    HK$: 'HKD',
    S$: 'SGD',
    NT$: 'TWD',
    MX$: 'MXN',
    '¥': 'JPY',
    '￥': 'JPY',
    円: 'JPY',
    元: 'CNY',
    원: 'KRW',
    '₸': 'KZT',
    тг: 'KZT',
    '₾': 'GEL',
    '৳': 'BDT',
    đ: 'VND',
    บาท: 'THB',
    дин: 'RSD',
    zł: 'PLN',
    Kč: 'CZK',
    Ft: 'HUF',
    lei: 'RON',
    Lei: 'RON',
    лв: 'BGN',
    руб: 'RUB',
    грн: 'UAH',
    TL: 'TRY',
    Rs: 'INR',
    Rp: 'IDR',
    RM: 'MYR',
    Fr: 'CHF',
    kr: '',
    Euro: 'EUR',
    euro: 'EUR',
    euros: 'EUR',
  }),
);
/** Signs that several currencies share, by the region of the locale. */
const REGIONAL: Record<string, Record<string, string>> = {
  $: { CA: 'CAD', AU: 'AUD', NZ: 'NZD', MX: 'MXN', AR: 'ARS', CL: 'CLP', CO: 'COP', SG: 'SGD', HK: 'HKD', TW: 'TWD' },
  '¥': { CN: 'CNY' },
  '￥': { CN: 'CNY' },
  元: { TW: 'TWD', HK: 'HKD' },
  kr: { SE: 'SEK', NO: 'NOK', DK: 'DKK', IS: 'ISK' },
};
const CODES =
  'USD EUR GBP CHF JPY CNY CAD AUD NZD SEK NOK DKK PLN CZK HUF RON BGN RUB UAH TRY INR BRL MXN ZAR AED SAR SGD HKD KRW ILS'.split(
    ' ',
  );
const WRITTEN = [...SIGNS.keys(), ...CODES].sort((a, b) => b.length - a.length);
const isWord = (sign: string): boolean => /^[a-zа-я]/i.test(sign);
const WORDS = WRITTEN.filter(isWord).map((word) => word.replace('$', ' ?\\$'));
const SYMBOLS = WRITTEN.filter((sign) => !isWord(sign)).map((symbol) => symbol.replace('$', '\\$'));
/** Each class of letters is slow to compile, so the words share theirs. */
const SIGN = `(?<!\\p{L})(?:${WORDS.join('|')})(?!\\p{L})|${SYMBOLS.join('|')}`;
const AMOUNT = String.raw`\d{1,15}(?:[.,]\d{1,12}|[ '’]\d{3}(?!\d)){0,5}(?![.,]?\d)`;
const MONEY = new RegExp(`(${SIGN})\\.? ?(${AMOUNT})|(?<![\\d.,])(${AMOUNT})(?:[.,][-–]{1,2})? ?(${SIGN})`, 'u');
const ANY_SIGN = new RegExp(SIGN, 'u');
const CENTS_AFTER_SIGN = /(?<=\d) ?€ ?(\d\d)$/;
const ONLY_MINUS = /^\D*(?<!\p{L})[-−]$/u;
const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
export const STRUCK = 'del, s, strike, [style*=line-through]';

export const holdsMoney = (text: string): boolean => /\d/.test(text) && MONEY.test(text);
export const holdsSign = (text: string): boolean => ANY_SIGN.test(text);

function amountIn(text: string): string | undefined {
  const [, , after, before] = MONEY.exec(text.replace(/\s+/g, ' ')) ?? [];
  return after ?? before;
}

/** An element's text without struck prices, and with a decimal mark before cents that stand in an element of their own. */
export function priceText(node: AnyNode): string {
  const struck = new Set<AnyNode>(select(node, STRUCK).filter((element) => element !== node));
  // For screen readers, a shop repeats the struck amount in words.
  const former = new Set([...struck].flatMap((element) => amountIn(textOf(element)) ?? []));
  const text = textWithout(node, struck, former);
  return former.size === 0 || /\d/.test(text) ? text : textWithout(node, struck, new Set());
}

function textWithout(node: AnyNode, elements: Set<AnyNode>, amounts: Set<string>): string {
  let text = '';
  const add = (part: AnyNode): void => {
    if (part.type !== 'text') {
      if ('children' in part && (part === node || (!elements.has(part) && textOf(part) !== '')))
        part.children.forEach(add);
      return;
    }
    const next = part.data.trim();
    if (amounts.size > 0 && amounts.has(amountIn(next) ?? '')) return;
    if (/\d$/.test(text) && /^\d\d(?![\d.,%])/.test(next)) text += `${/\.\d{3}$/.test(text) ? ',' : '.'}${next}`;
    else if (next !== '') text += /\d[.,]$/.test(text) || /^[.,]/.test(next) ? next : ` ${next}`;
  };
  add(node);
  return text.replace(/\s+/g, ' ').trim();
}

/** The first amount that stands at a currency's sign or code, or else the text's one number. */
export function parsePrice(written: string, locale: string | null): number | Unreadable {
  const text = written.replace(/\s+/g, ' ').replace(CENTS_AFTER_SIGN, ',$1 €');
  const money = MONEY.exec(text);
  if (!money) return parseNumber(text, locale);
  const [whole, , after, before] = money;
  const amount = after ?? before;
  const minus = ONLY_MINUS.test(text.slice(0, money.index)) ? '-' : '';
  // The next word may be a multiplier, which `parseNumber` refuses.
  const word = after ? /^ ?\p{L}*/u.exec(text.slice(money.index + whole.length))?.[0] : '';
  // Three digits after the only mark are thousands in nearly every currency.
  const isGrouped = /^\d{1,3}[.,]\d{3}$/.test(amount);
  const marksThousands = amount.includes(',') ? 'en' : 'de';
  return parseNumber(minus + amount + word, isGrouped ? marksThousands : locale);
}

/** The ISO 4217 code of the currency that a text names. */
export function parseCurrency(written: string, locale: string | null): string | Unreadable {
  if (CURRENCIES.has(written.toUpperCase())) return written.toUpperCase();
  const text = written.replace(/\s+/g, ' ');
  const [, before, , , after] = MONEY.exec(text) ?? [];
  const sign = (before ?? after ?? ANY_SIGN.exec(text)?.[0] ?? '').replace(' ', '');
  const named = CODES.find((code) => text.includes(code));
  const region = locale === null ? '' : (new Intl.Locale(locale).maximize().region ?? '');
  const code = sign in REGIONAL ? (named ?? REGIONAL[sign][region] ?? SIGNS.get(sign)) : (SIGNS.get(sign) ?? sign);
  return code || { problem: sign ? `several currencies are written ${sign} (set locale)` : 'it names no currency' };
}
