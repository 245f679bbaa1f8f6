import { ConfigError } from '../../api/errors.js';
import { shortName } from '../../config/componentNames.js';
import { formatRecords } from '../export/formatRecords.js';
import { ConfigurationFactory } from '../library/ConfigurationFactory.js';
import { fetchOne } from '../library/fetchOne.js';
import { settingsFound } from '../library/runJob.js';
import type { CrawlFlags } from './crawl.js';
import { reportProblems, untilInterrupted } from './exit.js';
import type { Overrides } from './options.js';
import { print, terminalLog } from './terminal.js';

/** Set to a selector that matches nothing, `follow` leaves the scraper only the items' detail pages. */
const NO_NEXT_PAGE = { 'plugin.scraper.follow': ':not(*)' };

/** The plugin whose result `--dry-run` prints. */
export function dryJobOf(configDir: string | undefined, overrides: Record<string, string>): 'scraper' | 'markdown' {
  const { plugins, pluginOverrides } = ConfigurationFactory.getConfiguration(configDir).resolve({ overrides });
  const has = (name: string): boolean => plugins.some(({ className }) => shortName(className.value) === name);
  if (
    configDir === undefined ||
    has('scraper') ||
    pluginOverrides.some(({ key }) => key.startsWith('plugin.scraper.'))
  ) {
    return 'scraper';
  }
  if (has('markdown')) return 'markdown';
  throw new ConfigError(
    `--dry-run is for the jobs scrape and markdown. To try ${configDir} on one page, write --depth 0.`,
  );
}

/** Scrapes one page, prints its records, and leaves every output folder as it is. */
export function dryRun(url: string, configDir: string | undefined, { define, as, quiet }: CrawlFlags): Promise<void> {
  const log = terminalLog(quiet ? 'quiet' : 'normal');
  const configuration = ConfigurationFactory.getConfiguration(configDir);
  const scrape = (found: Overrides, signal: AbortSignal): Promise<Overrides | undefined> => {
    const overrides = { ...found, ...define, ...NO_NEXT_PAGE };
    const options = { overrides, as, log, plugins: ['scraper'], depth: 1, signal };
    return fetchOne(url, configuration, options, async ({ crawl, summary }) => {
      // While it learns, the scraper reads only a few of the detail pages.
      const settings = await settingsFound(crawl, 'scraper');
      if (settings?.['detail.select']) return settings;
      await print(formatRecords('jsonl', () => crawl.records('items')));
      reportProblems(summary, log);
      return undefined;
    });
  };
  return untilInterrupted(async (signal) => {
    const found = await scrape({}, signal);
    if (!found) return;
    const keys = Object.entries(found).map(([key, value]) => [`plugin.scraper.${key}`, value]);
    await scrape(Object.fromEntries(keys), signal);
  });
}
