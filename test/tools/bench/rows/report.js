import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openBrowser } from '../../../support/browser.js';
import { pathOf, storeLargeCrawl } from '../../../support/largeCrawl.js';
import { inScratch, inTurn, JSPIDER, measure, median } from '../measure.js';

const SITE = { pages: 100_000, linksPerPage: 30, footerPages: 20_000, footerLinks: 100 };

async function secondsOf(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

async function timesInBrowser(browser, file) {
  const page = await browser.newPage({ offline: true });
  const painted = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const times = {
    opening: await secondsOf(() => page.goto(pathToFileURL(file).href).then(painted)),
    'first filter': await secondsOf(() => page.fill('#resources input', pathOf(99_999)).then(painted)),
    "first page's links": await secondsOf(() =>
      page.click('#resources tbody a').then(() => page.waitForSelector('#links-out td')),
    ),
  };
  await page.close();
  return times;
}

export default {
  title: 'the report of an audit of 100,000 URLs and 5 million links, with 100 broken links on each of 20,000 pages',
  needs: { '/usr/bin/chromium': 'chromium' },
  run: ({ rounds }) =>
    inScratch(async (out) => {
      await storeLargeCrawl(out, SITE);
      await inTurn({ 'jspider report': () => measure([...JSPIDER, 'report', '--out', out]) }, 1);
      const file = join(out, 'report.html');
      console.log(`  report.html: ${(statSync(file).size / 1e6).toFixed(1)} MB`);
      const browser = await openBrowser({ teardown() {} });
      try {
        const all = [];
        for (let round = 0; round < rounds; round++) all.push(await timesInBrowser(browser, file));
        for (const name of Object.keys(all[0]))
          console.log(`  ${name}: ${median(all.map((times) => times[name])).toFixed(2)} s`);
      } finally {
        await browser.close();
      }
    }),
};
