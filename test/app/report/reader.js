import { pathToFileURL } from 'node:url';
import { openCrawl } from '../../../build/src/app/cli/readCrawl.js';
import { gather } from '../../../build/src/app/report/gather.js';
import { reportPage } from '../../../build/src/app/report/page.js';
import { saveReport } from '../../../build/src/store/output/reportFile.js';
import { openBrowser } from '../../support/browser.js';

/** What the report of a crawl holds. */
export async function gathered(outDir) {
  const { storage, crawl, state } = await openCrawl({ out: outDir });
  return gather(storage, crawl, state, outDir).finally(() => storage.close());
}

/** As `jspider report`, without a process of its own. */
export const reportOf = async ({ outDir }) => saveReport(outDir, reportPage(await gathered(outDir)));

/** An offline tab. `troubles` gathers its errors, and every request that a report makes. */
export async function openReader(t) {
  const page = await (await openBrowser(t)).newPage({ offline: true });
  const troubles = [];
  page.on('console', (message) => troubles.push(message.text()));
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('request', (request) => request.isNavigationRequest() || troubles.push(request.url()));
  const texts = async (selector) =>
    (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
  const panelShows = (title) => page.locator('#panel-title').getByText(title, { exact: true }).waitFor();
  return {
    page,
    troubles,
    texts,
    panelShows,
    open: (file) => page.goto(pathToFileURL(file).href),
    rows: (id) => texts(`#${id} tbody tr`),
    /** Clicks a link, and waits for the panel of that title. */
    async follow(selector, title) {
      await page.locator(selector).first().click();
      await panelShows(title);
    },
    /** The first cell of each row that the filter leaves. */
    async filtered(id, query, cell = 1) {
      await page.fill(`#${id} input`, query);
      await page.locator(`#${id} tbody[aria-busy=false]`).waitFor({ state: 'attached' });
      return texts(`#${id} tbody td:nth-child(${cell})`);
    },
  };
}
