// Chooses what to compare, by what the crawls kept.
import { type CommandContext, ConfigError, type Crawl, type CrawlRun } from '../../src/index.js';
import { type Compared, itemsOf } from './items/Items.js';
import { type ItemChange, itemChanges } from './items/itemChanges.js';
import { topOf } from './migration/Site.js';
import { siteChanges } from './migration/siteChanges.js';
import { type PageChange, pageChanges, textsOf } from './pages/pageChanges.js';

export type Folder = CommandContext['crawls'][number];
export type Changes = AsyncIterable<PageChange | ItemChange>;

async function firstOf<T>(values: AsyncIterable<T>): Promise<T | undefined> {
  for await (const value of values) return value;
  return undefined;
}

const hasItems = async (run: CrawlRun): Promise<boolean> => (await firstOf(itemsOf(run))) !== undefined;
const hasTexts = async (run: CrawlRun): Promise<boolean> => (await firstOf(textsOf(run))) !== undefined;
const keyOf = async (crawl: Crawl): Promise<string[] | undefined> =>
  (await firstOf(crawl.records<{ fields: string[] }>('items.key')))?.fields;

/** Why the crawl's last run may not show the site as it is, if there is a reason. */
export async function doubtAbout({ outDir, crawl }: Folder): Promise<string | undefined> {
  if (!crawl.finished) {
    return `The last run in ${outDir} has not finished, or was taken back, so changes may be missing. Run the crawl again to complete it.`;
  }
  for await (const { run } of crawl.records('items.failed')) {
    if (run === crawl.run) return `The last run in ${outDir} failed its checks, so its items may be wrong.`;
  }
  return undefined;
}

/** Undefined if there is no run before. */
export async function sinceRunBefore({ outDir, crawl }: Folder, { log }: CommandContext): Promise<Changes | undefined> {
  const { previous } = crawl;
  const byItem = (await hasItems(crawl)) || (!(await hasTexts(crawl)) && (await hasItems(previous)));
  if (!byItem && !(await hasTexts(crawl)) && !(await hasTexts(previous))) {
    throw new ConfigError(
      `${outDir} kept nothing to compare${crawl.finished ? '' : ' so far'}. ` +
        '"jspider <url> markdown" keeps each page\'s content, and "jspider <url> scrape" its items. Run one of them twice.',
    );
  }
  if (!(await firstOf(previous.resources()))) {
    const advice = crawl.finished ? 'Run the same crawl again' : 'Let it finish, run the same crawl again';
    log.warn(`${outDir} holds only a first run, so there is none before it. ${advice}, and then compare.`);
    return undefined;
  }
  if (!(await (byItem ? hasItems : hasTexts)(previous))) {
    log.warn(`The run before kept no ${byItem ? 'items' : 'documents'}, so all are new.`);
  }
  return byItem ? itemChanges([itemsOf(previous), itemsOf(crawl)], await keyOf(crawl), log) : pageChanges(crawl);
}

/** Gives an old item the new crawl's host in its URLs. */
function onNewHost(old: Crawl, now: Crawl): Compared {
  const [from, to] = [topOf(old.baseUrl), topOf(now.baseUrl)];
  return (item) => JSON.parse(JSON.stringify(item).replaceAll(from, () => to));
}

export async function betweenCrawls(old: Folder, now: Folder, context: CommandContext): Promise<Changes> {
  if (old.outDir === now.outDir) {
    throw new ConfigError(
      `--against names ${old.outDir}, which is the crawl to be compared with it. Name the new one with --out.`,
    );
  }
  const textless: string[] = [];
  for (const { outDir, crawl } of [old, now]) if (!(await hasTexts(crawl))) textless.push(outDir);
  if (textless.length > 0 && (await hasItems(old.crawl)) && (await hasItems(now.crawl))) {
    return itemChanges(
      [itemsOf(old.crawl), itemsOf(now.crawl)],
      await keyOf(now.crawl),
      context.log,
      onNewHost(old.crawl, now.crawl),
    );
  }
  if (textless.length > 0) {
    context.log.warn(
      `${textless.join(' and ')} kept no content, so pages are paired only by their addresses, and none is seen to have changed. ` +
        '"jspider <url> markdown" keeps it.',
    );
  }
  return siteChanges([old.crawl, now.crawl], textless.length === 0, context);
}
