import { type CommandContext, ConfigError, type Crawl, type Log, printable } from '../../src/index.js';
import { changesIn, type PageChange, partsOf, SOURCES, type Source } from './changes.js';

async function isEmpty(values: AsyncIterable<unknown>): Promise<boolean> {
  for await (const _ of values) return false;
  return true;
}

async function sourceOf(crawl: Crawl): Promise<Source | undefined> {
  for (const run of [crawl, crawl.previous]) {
    for (const source of SOURCES) if (!(await isEmpty(partsOf(run, source)))) return source;
  }
  return undefined;
}

async function warnOfGaps(crawl: Crawl, source: Source, log: Log): Promise<void> {
  const { collection } = source;
  if (!crawl.finished) {
    log.warn(
      'The last run has not finished, or was taken back, so changes may be missing. Run the crawl again to complete it.',
    );
  }
  if (await isEmpty(partsOf(crawl.previous, source))) log.warn(`The run before kept no ${collection}, so all are new.`);
  for await (const { run } of crawl.records(`${collection}.failed`)) {
    if (run === crawl.run) return log.warn(`The last run failed its checks, so its ${collection} may be wrong.`);
  }
}

/** Tabs are kept, since they indent code. */
const asText = ({ url, change, diff }: PageChange): string =>
  `${change} ${printable(url)}\n${change === 'changed' ? diff.replace(/[^\t\n]+/g, printable) : ''}`;

async function printCrawl(
  outDir: string,
  crawl: Crawl,
  { options, log, print, signal }: CommandContext,
): Promise<void> {
  const source = await sourceOf(crawl);
  if (!source) {
    throw new ConfigError(
      `${outDir} kept nothing to compare${crawl.finished ? '' : ' so far'}. ` +
        '"jspider <url> markdown" keeps each page\'s content, and "jspider <url> scrape" its items. Run one of them twice.',
    );
  }
  if (await isEmpty(crawl.previous.resources())) {
    const advice = crawl.finished ? 'Run the same crawl again' : 'Let it finish, run the same crawl again';
    return log.warn(`${outDir} holds only a first run, so there is none before it. ${advice}, and then compare.`);
  }
  await warnOfGaps(crawl, source, log);
  const counts = { new: 0, changed: 0, gone: 0 };
  let echoes = 0;
  async function* lines(changes: AsyncIterable<PageChange>): AsyncIterable<string> {
    for await (const page of changes) {
      const { isEcho, ...record } = page;
      if (isEcho && !options.all) echoes++;
      else {
        counts[page.change]++;
        yield options.json ? `${JSON.stringify(record)}\n` : asText(page);
      }
    }
  }
  await print(lines(changesIn(crawl, source, signal)));
  if (signal.aborted) return;
  log.info(`${counts.new} new, ${counts.changed} changed, ${counts.gone} gone.`);
  if (echoes > 0) log.info(`Left out as copies, views, listings or noise: ${echoes}. --all shows them.`);
}

export async function printChanges(context: CommandContext): Promise<void> {
  for (const { outDir, crawl } of context.crawls) await printCrawl(outDir, crawl, context);
}
