import { join } from 'node:path';
import t from 'tap';
import { SearchIndex, search } from '../../../build/plugins/search/lookup.js';
import { buildIndex } from '../../../build/plugins/search/write/buildIndex.js';
import { folder } from '../../support/site.js';

/** A page is its Markdown, or an object with that and the rest of its document and outline. */
async function indexOf(pages) {
  const outDir = folder(t);
  const records = Object.entries(pages).map(([name, page]) => {
    const { markdown } = typeof page === 'string' ? { markdown: page } : page;
    const headings = Array.from(markdown.matchAll(/^(#+) (.*)/gm), ({ 1: marks, 2: text, index: offset }) => ({
      level: marks.length,
      text,
      fragment: null,
      offset,
    }));
    return { url: `http://a.test/${name}`, title: '', words: 1, markdown, headings, ...(page.markdown && page) };
  });
  await buildIndex(
    {
      records: () =>
        (async function* () {
          yield* records;
        })(),
    },
    join(outDir, 'search.sqlite'),
  );
  const ask = (query, limit = 10) => search([outDir], query, limit);
  return { outDir, ask, found: (...args) => ask(...args).map(({ url }) => url.slice('http://a.test/'.length)) };
}

await t.test('two spellings of a word find each other', async (t) => {
  const pairs = [
    ['ΟΔΗΓΟΣ', 'οδηγός'],
    ['елка', 'Ёлка'],
    ['احمد', 'أَحْمَد'],
    ['كتاب', 'کتـاب'],
    ['שלום', 'שָׁלוֹם'],
    ['strasse', 'Straße'],
    ['lodz', 'Łódź'],
    ['istanbul', 'İSTANBUL'],
    ['tieng', 'tie\u0302\u0301ng'],
    ['wifi', 'ＷＩＦＩ'],
    ['ガイド', 'ｶﾞｲﾄﾞ'],
    ['한국', '한국'.normalize('NFD')],
    ['office', 'oﬃces'],
    ['2024', '٢٠٢٤'],
    ['1957', '१९५७'],
    ['hyphenation', 'hyphen\u00adation'],
    ['frost', '⚠️Frost'],
    ['crab', '🦀Crabs'],
    ['CO2', 'CO<sub>2</sub>'],
    ['h2o', 'H₂O'],
    ['bold', '𝐛𝐨𝐥𝐝'],
    ['snake_case', 'snake\\_case'],
  ];
  const { found } = await indexOf(
    Object.fromEntries(pairs.flatMap((pair, n) => pair.map((word, k) => [`p${n}-${k}`, `${word} p${n}x${k}`]))),
  );
  for (const [n, pair] of pairs.entries()) {
    for (const word of pair) t.strictSame(found(word).sort(), [`p${n}-0`, `p${n}-1`], word);
  }
});

await t.test('marks that make another word are kept', async (t) => {
  const { found } = await indexOf({ p1: 'कल', p2: 'काल', p3: 'かき', p4: 'かぎ', p5: '猫に餌' });
  t.strictSame(
    ['कल', 'काल', 'かき', 'かぎ', '猫の餌'].map((word) => found(word)),
    [['p1'], ['p2'], ['p3'], ['p4'], ['p5']],
  );
});

await t.test('names', async (t) => {
  const { found, ask } = await indexOf({
    p1: 'Call `getElementById` on an XMLHttpRequest.',
    p2: 'Set max\\_retry\\_count, and hash with sha256.',
    p3: 'Bindings for C++17.',
    p4: 'Bindings for C.',
    p5: 'Bindings for C\\#. See [the notes](http://a.test/hidden).',
    p6: '# PowerMill\n\nPowerMill grinds.',
    p7: '# Cleaning\n\nBrush the burrs of the PowerMill once a week.',
    p8: { title: 'Class Date', markdown: '## format\n\nGives a string of the date, as String.format would.' },
    p9: { title: 'Class String', markdown: '## format\n\nFills a template.' },
  });
  for (const query of ['element', 'getelementbyid', 'ElementById', 'http request', 'get_element_by_id']) {
    t.strictSame(found(query), ['p1'], query);
  }
  for (const query of ['retries', 'max_retry_count', 'maxRetryCount', 'SHA-256'])
    t.strictSame(found(query), ['p2'], query);
  t.strictSame(
    ['C++', 'c', 'C#', 'hidden'].map((query) => found(query)),
    [['p3'], ['p4'], ['p5'], []],
  );
  t.match(ask('element'), [{ snippet: 'Call getElementById on an XMLHttpRequest.' }]);
  t.equal(found('PowerMill')[0], 'p6');
  t.equal(found('how often do I brush my PowerMill?')[0], 'p7', 'a name does not take over a question');
  t.strictSame(found('String.format'), ['p9', 'p8']);
});

await t.test('words that stand together count for more, and quoted ones must', async (t) => {
  const filler = 'lorem '.repeat(30);
  const { found } = await indexOf({ p1: `lock ${filler} the door`, p2: `${filler} lock the door`, p3: 'door' });
  t.strictSame(found('lock door'), ['p2', 'p1', 'p3']);
  t.strictSame(found('"lock the door"'), ['p2']);
  t.strictSame(found('"door lock"').sort(), ['p1', 'p2', 'p3'], 'unless no section has them so');
});

await t.test('a result in a PDF links to its own page', async (t) => {
  const markdown = '# Terms\n\nRent is due monthly.\n\nPets need consent.\n';
  const headings = [{ level: 1, text: 'Terms', fragment: 'page=1', offset: 0 }];
  const pets = markdown.indexOf('Pets');
  const { ask, outDir } = await indexOf({ 'a.pdf': { markdown, headings, pages: [0, pets, pets] } });
  t.match(ask('pets'), [{ url: 'http://a.test/a.pdf#page=3', heading: 'Terms', snippet: 'Pets need consent.' }]);
  t.match(ask('rent'), [{ url: 'http://a.test/a.pdf#page=1' }]);
  t.has(
    SearchIndex.read(outDir, (index) => index.section('http://a.test/a.pdf', ['page=3'])),
    { start: pets },
  );
});

await t.test('an index of several segments, and a page of several pieces', async (t) => {
  const many = `${Array.from({ length: 400_000 }, (_, n) => n).join(' 😀')} shared`;
  const { found, ask, outDir } = await indexOf({ p1: many, p2: 'shared 399999 words', p3: 'other words' });
  t.strictSame([found('shared').sort(), found('other'), found('123456')], [['p1', 'p2'], ['p3'], ['p1']]);
  t.match(ask('123456')[0].snippet, /😀123455 😀123456 😀123457/);
  t.ok(SearchIndex.read(outDir, (index) => index.page('http://a.test/p1')).markdown === many);
});
