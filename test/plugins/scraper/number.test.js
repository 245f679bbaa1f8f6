import { readFileSync } from 'node:fs';
import t from 'tap';
import { parseNumber } from '../../../build/plugins/scraper/number.js';
import { seeded } from '../../support/random.js';

t.test('reads numbers that need no locale, whatever the locale', (t) => {
  for (const [text, expected] of Object.entries({
    '$1,200.50': 1200.5,
    '1.200,50 €': 1200.5,
    '1 200,50 zł': 1200.5,
    "CHF 1'200.50": 1200.5,
    '₹1,20,000': 120_000,
    '1.200.000': 1_200_000,
    '0,250 kg': 0.25,
    1234.567: 1234.567,
    '12,- €': 12,
    '$.99': 0.99,
    'Rs.500': 500,
    '-$5': -5,
    '$-5': -5,
    '−3,5 °C': -3.5,
    'PS-101': 101,
    'Tea - 4': 4,
    '20 m²': 20,
    '１２８円': 128,
  })) {
    t.strictSame(
      [null, 'en', 'de'].map((locale) => parseNumber(text, locale)),
      [expected, expected, expected],
      text,
    );
  }
  t.end();
});

t.test('never guesses', (t) => {
  for (const [text, problem] of Object.entries({
    '1,200': /set locale/,
    '1.200 €': /set locale/,
    Free: /no number/,
    '$20 $15': /several/,
    '10-20': /several/,
    '1.2.3': /not grouped/,
    '24.12.2025': /not grouped/,
    '1.2k': /multiplier/,
    '1½': /fraction/,
    '12345678901234567890': /too many digits/,
  })) {
    t.match(parseNumber(text, null), { problem }, text);
  }
  t.end();
});

t.test('reads back what each locale writes', (t) => {
  const { below } = seeded(2);
  for (const locale of ['en-US', 'de', 'fr', 'de-CH', 'en-IN', 'pt-BR', 'sv', 'es', 'ja']) {
    const formats = [{}, { style: 'currency', currency: 'EUR' }].map(
      (options) => new Intl.NumberFormat(locale, options),
    );
    const wrong = [];
    for (let round = 0; round < 1000; round++) {
      const format = formats[round % 2];
      const value = (below(10 ** (1 + below(9))) - 3) / 10 ** below(round % 2 ? 3 : 4);
      if (parseNumber(format.format(value), locale) !== value) wrong.push(format.format(value));
    }
    t.strictSame(wrong.slice(0, 5), [], locale);
  }
  t.end();
});

t.test("the manual's table is true", (t) => {
  const manual = readFileSync(new URL('../../../docs/scraping.md', import.meta.url), 'utf8');
  const rows = [
    ...manual
      .split('### Numbers')[1]
      .split('###')[0]
      .matchAll(/^\| `(.+?)` \| (none|\S+)/gm),
  ];
  t.equal(rows.length, 7);
  for (const [, text, expected] of rows) {
    const number = parseNumber(text, null);
    t.equal(typeof number === 'number' ? String(number) : 'none', expected, text);
  }
  t.end();
});
