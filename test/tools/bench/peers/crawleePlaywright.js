// Prints each page's heading and URL. Usage: node crawleePlaywright.js FOLDER URL BROWSER TABS, where FOLDER has
// @crawlee/playwright and playwright installed.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const [folder, url, executablePath, tabs] = process.argv.slice(2);
const { PlaywrightCrawler, Configuration, log } = createRequire(resolve(folder, 'package.json'))('@crawlee/playwright');

log.setLevel(log.LEVELS.OFF);
const args = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*', '--disable-gpu'];
const crawler = new PlaywrightCrawler(
  {
    minConcurrency: Number(tabs),
    maxConcurrency: Number(tabs),
    maxRequestsPerCrawl: 1000,
    launchContext: { launchOptions: { executablePath, args } },
    browserPoolOptions: { useFingerprints: false },
    preNavigationHooks: [(_context, options) => Object.assign(options, { waitUntil: 'domcontentloaded' })],
    async requestHandler({ page, request, enqueueLinks }) {
      console.log(`${await page.locator('h1').textContent()},${request.url}`);
      await enqueueLinks({ strategy: 'same-origin' });
    },
  },
  new Configuration({ persistStorage: false }),
);
await crawler.run([url]);
