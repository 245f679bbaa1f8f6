import { formatRecords } from '../export/formatRecords.js';
import { ConfigurationFactory } from '../library/ConfigurationFactory.js';
import { fetchOne } from '../library/fetchOne.js';
import type { CrawlFlags } from './crawl.js';
import { abortOnSignals, EXIT } from './exit.js';
import { print, terminalLog } from './terminal.js';

/** Set to a selector that matches nothing, `follow` leaves the scraper only the items' detail pages. */
const NO_NEXT_PAGE = { 'plugin.scraper.follow': ':not(*)' };

/** Scrapes one page, prints its records, and leaves every output folder as it is. */
export async function dryRun(
  url: string,
  configDir: string | undefined,
  { define, as, quiet }: CrawlFlags,
): Promise<void> {
  const log = terminalLog(quiet ? 'quiet' : 'normal');
  const overrides = { ...define, ...NO_NEXT_PAGE };
  const options = { overrides, as, log, plugins: ['scraper'], depth: 1, signal: abortOnSignals() };
  await fetchOne(url, ConfigurationFactory.getConfiguration(configDir), options, async ({ crawl, summary }) => {
    await print(formatRecords('jsonl', () => crawl.records('items')));
    for (const message of [...summary.failures, ...summary.errors]) log.error(message);
    if (summary.errors.length > 0) process.exitCode = EXIT.unfinished;
    else if (summary.failures.length > 0) process.exitCode = EXIT.checkFailed;
  });
}
