import { countsOf } from '../commit/tally.js';
import { OutputFolder } from '../output/OutputFolder.js';
import { gather } from '../report/gather.js';
import { reportPage } from '../report/page.js';
import { readLastProcess } from '../storage/lastProcess.js';
import type { ReadOptions } from './options.js';
import { withStoredCrawl } from './readCrawl.js';
import { print } from './terminal.js';

/** Writes report.html in the crawl's output folder, and prints its path. */
export function writeReport(options: ReadOptions): Promise<void> {
  return withStoredCrawl(options, async ({ outDir, storage, state, crawl }) => {
    const folder = new OutputFolder(outDir);
    try {
      const page = reportPage({
        subject: crawl.local?.path ?? crawl.baseUrl,
        run: state.run,
        finished: state.phase === 'finished',
        counts: countsOf(state.tally),
        ...(await readLastProcess(storage)),
        data: await gather(crawl),
      });
      await print([`${await folder.outputOf('jspider report').write('report.html', page)}\n`]);
    } finally {
      folder.close();
    }
  });
}
