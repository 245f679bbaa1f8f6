import { createHash } from 'node:crypto';
import { withGeneratedSites } from '../generated.js';
import { inScratch, inTurn, JSPIDER, measure } from '../measure.js';

const SIZES = [10_000, 100_000];
/** Of this many pages, the last two are near duplicates. */
const PAGES_PER_PAIR = 100;

function words(seed, count) {
  const digits = createHash('shake256', { outputLength: 2 * count })
    .update(String(seed))
    .digest('hex');
  return digits.replace(/.{4}/g, '$& ');
}

/** Half of each text is the template's, so that every page is somewhat like every other. */
const TEMPLATE = words(-1, 150);

function contentOf(page) {
  const story = page % PAGES_PER_PAIR === PAGES_PER_PAIR - 1 ? page - 1 : page;
  return `<main><h1>Page ${page}</h1><p>${TEMPLATE}<p>${words(story, 150)}</main>`;
}

function audit(pages) {
  return withGeneratedSites({ pages, contentOf }, async ({ urls }) => {
    const result = await inScratch((out) => measure([...JSPIDER, urls[0], 'audit', '--out', out, '--quiet']));
    const found = /^content-near-duplicate: ([\d,]+)/m.exec(result.stdout)?.[1].replaceAll(',', '');
    const planted = (2 * pages) / PAGES_PER_PAIR;
    if (Number(found) !== planted) throw new Error(`${found ?? 0} near duplicates were found, of ${planted}`);
    return result;
  });
}

export default {
  title: 'audits of 10,000 and 100,000 generated pages of 30 links each, of which 2% are near duplicates',
  async run() {
    const contenders = Object.fromEntries(SIZES.map((pages) => [`${pages} pages`, () => audit(pages)]));
    const [small, large] = Object.values(await inTurn(contenders, 1));
    console.log(`  ratio: ${(large.seconds / small.seconds).toFixed(1)}`);
  },
};
