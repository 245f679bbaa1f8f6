import { deepStrictEqual } from 'node:assert';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BROWSER, BROWSER_NEEDS, renderFlags, withShop } from './applications.js';
import { inScratch, inTurn, measure } from './measure.js';
import { expectRows, scraping } from './scrape.js';

const CRAWLER = fileURLToPath(new URL('./peers/crawleePlaywright.js', import.meta.url));
const FOLDER = resolve(process.env.CRAWLEE_DIR ?? '../crawlee');
const TABS = 4;

export const CRAWLEE_NEEDS = {
  ...BROWSER_NEEDS,
  [`${FOLDER}/node_modules/@crawlee/playwright`]: '@crawlee/playwright and playwright in the folder CRAWLEE_DIR',
};

/** Both take each page's heading. Crawlee is told what to wait for, and jspider is not. */
export function besidePlaywrightCrawler(shop, rounds) {
  return withShop(shop, async (url) => {
    const { jspider, Crawlee } = await inTurn(
      {
        jspider: scraping(url, { 'field.title.select': 'h1' }, renderFlags(TABS)),
        Crawlee: () => inScratch((cwd) => measure([process.execPath, CRAWLER, FOLDER, url, BROWSER, TABS], { cwd })),
      },
      rounds,
    );
    expectRows(jspider, shop.count, /^Item \d+,/);
    deepStrictEqual(jspider.rows.map((row) => row.trimEnd()).sort(), Crawlee.stdout.trimEnd().split('\n').sort());
    const ratio = (Crawlee.seconds / jspider.seconds).toFixed(1);
    console.log(`  the same ${shop.count} rows in ${TABS} tabs; jspider is ${ratio} times as fast`);
  });
}
