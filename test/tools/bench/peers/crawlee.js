// Follows the links under one URL. Usage: node crawlee.js FOLDER URL, where FOLDER has @crawlee/cheerio installed.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const [folder, url] = process.argv.slice(2);
const { CheerioCrawler, Configuration, log } = createRequire(resolve(folder, 'package.json'))('@crawlee/cheerio');

log.setLevel(log.LEVELS.OFF);
const crawler = new CheerioCrawler(
  {
    minConcurrency: 16,
    maxConcurrency: 16,
    maxRequestRetries: 0,
    maxRequestsPerCrawl: 20_000,
    requestHandler: ({ enqueueLinks }) => enqueueLinks({ globs: [`${url}**`], strategy: 'same-origin' }),
  },
  new Configuration({ persistStorage: false }),
);
await crawler.run([url]);
