import t from 'tap';
import { parseDate } from '../../../build/plugins/scraper/date.js';
import { parseLooseJson } from '../../../build/plugins/scraper/looseJson.js';
import { parseCurrency, parsePrice } from '../../../build/plugins/scraper/price.js';

t.test('dates become ISO 8601, and none is guessed', async (t) => {
  for (const [text, date, locale = null] of [
    ['2025-03-04T10:00:00.5+0100', '2025-03-04T10:00:00.5+01:00'],
    ['Posted on March 4th, 2025 at 12:05 am', '2025-03-04T00:05:00'],
    ['Tue, 04 Mar 2025 10:00:00 EST', '2025-03-04T10:00:00-05:00'],
    ['Tue Mar  4 10:00:00 2025', '2025-03-04T10:00:00'],
    ['4. März 2025, 10:00 Uhr', '2025-03-04T10:00:00'],
    ['4 de marzo de 2025', '2025-03-04'],
    ['12 May 2024 10:30 GMT+2', '2024-05-12T10:30:00+02:00'],
    ['12 May 2024 10:30 UTC-3:30', '2024-05-12T10:30:00-03:30'],
    ['12 May 2024 10:30:99', '2024-05-12'],
    ['12 November 2025 at 7.30pm', '2025-11-12T19:30:00'],
    ['12 November 2025, 7 pm', '2025-11-12T19:00:00'],
    ['4 marca 2025', '2025-03-04'],
    ['2025年3月4日', '2025-03-04'],
    ['04.03.25', '2025-03-04'],
    ['13/04/2025', '2025-04-13'],
    ['03/04/2025', '2025-03-04', 'en-US'],
    ['03/04/2025', '2025-04-03', 'en-GB'],
    ['1741082400000', '2025-03-04T10:00:00Z'],
  ]) {
    t.equal(parseDate(text, locale), date, text);
  }
  t.match(parseDate('03/04/2025', null), { problem: /set locale/ });
  t.match(parseDate('2025-02-30', null), { problem: /no such day/ });
  for (const text of ['3 days ago', 'March 2025', '1.2.3.4'])
    t.match(parseDate(text, null), { problem: /no date/ }, text);
});

t.test('a price is the amount at a currency', async (t) => {
  for (const [text, price, currency, locale = null] of [
    ['2 for $1,299.50', 1299.5, 'USD'],
    ['$5', 5, 'CAD', 'en-CA'],
    ['R$ 1.299', 1299, 'BRL'],
    ['ab 19,- €', 19, 'EUR'],
    ['-$5.00', -5, 'USD'],
    ['−5,00 €', -5, 'EUR'],
    ['Hoe - $5 each', 5, 'USD'],
    ['$0.0004', 0.0004, 'USD'],
    ['$1,234.5678', 1234.5678, 'USD'],
    ['$12345678901', 12345678901, 'USD'],
    ['19€90', 19.9, 'EUR'],
    ['1 299,00 zł', 1299, 'PLN'],
    ['149 kr', 149, 'SEK', 'sv'],
    ["CHF 1'200.50", 1200.5, 'CHF'],
  ]) {
    t.strictSame([parsePrice(text, locale), parseCurrency(text, locale)], [price, currency], text);
  }
  for (const text of ['$450K', '€2.5M', '$1.5 million', '1,5 Mio. €'])
    t.match(parsePrice(text, 'en'), { problem: /multiplier/ }, text);
  t.match(parseCurrency('TBD', null), { problem: /no currency/ });
  t.match(parseCurrency('149 kr', null), { problem: /set locale/ });
});

t.test('JSON-LD keeps a long number', async (t) => {
  t.strictSame(parseLooseJson('{"sku": 12345678901234567891,}').values, [{ sku: '12345678901234567891' }]);
});
