import { relative } from 'node:path';
import { saveReport } from '../../store/output/reportFile.js';
import { gather } from '../report/gather.js';
import { reportPage } from '../report/page.js';
import type { ReadOptions } from './options.js';
import { withStoredCrawl } from './readCrawl.js';
import { print } from './terminal.js';

/** Writes report.html in the crawl's output folder, and prints its path. */
export function writeReport(options: ReadOptions): Promise<void> {
  return withStoredCrawl(options, async ({ outDir, storage, state, crawl }) => {
    const page = reportPage(await gather(storage, crawl, state, options.out ?? relative('.', outDir)));
    await print([`${await saveReport(outDir, page)}\n`]);
  });
}
