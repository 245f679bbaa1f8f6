import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Crawl, CrawlRun, PluginRecord } from '../../src/index.js';
import { type PageText, PageTexts, type Side } from './PageTexts.js';
import { unifiedDiff } from './unifiedDiff.js';

export interface PageChange {
  url: string;
  change: 'new' | 'changed' | 'gone';
  diff: string;
  /** Whether the page is no content page, has changed only in its noise, or has changed just as one before it. */
  isEcho: boolean;
}

/** A collection that can be compared, and what a record of it adds to the text of which page. */
export interface Source {
  collection: string;
  /** Whether the text is all of a page's content, so that two pages with the same text are one. */
  isContent: boolean;
  partOf(record: PluginRecord): [url: unknown, part: PageText];
}

export const SOURCES: Source[] = [
  {
    collection: 'items',
    isContent: false,
    partOf: ({ _url, ...fields }) => [_url, { title: null, text: JSON.stringify(fields) }],
  },
  {
    collection: 'documents',
    isContent: true,
    partOf: ({ url, title, markdown }) => [url, { title: String(title), text: markdown as string }],
  },
];

/** Leaves out what another plugin emitted under the same name, in another shape. */
export async function* partsOf(
  run: CrawlRun,
  source: Source,
  options?: Parameters<CrawlRun['records']>[1],
): AsyncIterable<[string, PageText]> {
  for await (const record of run.records(source.collection, options)) {
    const [url, part] = source.partOf(record);
    if (typeof url === 'string' && typeof part.text === 'string') yield [url, part];
  }
}

async function gather(texts: PageTexts, crawl: Crawl, source: Source): Promise<void> {
  const runs: [Side, CrawlRun][] = [
    ['before', crawl.previous],
    ['after', crawl],
  ];
  for (const [side, run] of runs)
    for await (const [url, part] of partsOf(run, source, { leftOut: true })) texts.add(side, url, part);
  // A page that is a duplicate in only one of the runs is neither new nor gone.
  const missing = { before: texts.onlyOn('after'), after: texts.onlyOn('before') };
  for (const [side, run] of runs) {
    if (missing[side].size === 0) continue;
    for await (const [url, part] of partsOf(run, source, { duplicates: true, leftOut: true }))
      if (missing[side].has(url)) texts.add(side, url, part);
  }
}

function compare(url: string, before?: PageText, after?: PageText): Omit<PageChange, 'isEcho'> | undefined {
  if (!before || !after) {
    return { url, change: after ? 'new' : 'gone', diff: unifiedDiff(url, before?.text ?? null, after?.text ?? null) };
  }
  const shown = ({ title, text }: PageText): string =>
    before.title === after.title ? text : `title: ${title}\n\n${text}`;
  if (shown(before) === shown(after)) return undefined;
  return { url, change: 'changed', diff: unifiedDiff(url, shown(before), shown(after)) };
}

async function isNoNews(crawl: Crawl, { url, change }: Pick<PageChange, 'url' | 'change'>): Promise<boolean> {
  const resource = await crawl.resource(url);
  return (
    resource?.leftOut !== undefined ||
    (change === 'changed' && resource?.change === 'same' && resource.method === 'GET')
  );
}

/** In the order of their URLs. */
export async function* changesIn(crawl: Crawl, source: Source, signal: AbortSignal): AsyncIterable<PageChange> {
  const texts = new PageTexts();
  try {
    await gather(texts, crawl, source);
    const urls = texts.urls();

    const told = new Set<string>();
    for (const url of urls) {
      const [before, after] = [texts.get('before', url), texts.get('after', url)];
      const change = compare(url, before, after);
      if (!change) continue;
      const digest = createHash('sha256')
        .update(JSON.stringify([before, after]))
        .digest('base64');
      const isEcho =
        source.isContent && ((change.change === 'changed' && told.has(digest)) || (await isNoNews(crawl, change)));
      if (!isEcho) told.add(digest);
      yield { ...change, isEcho };
      // Yields to the event loop, so that a signal is noticed.
      await nextTurn();
      if (signal.aborted) return;
    }
  } finally {
    texts.close();
  }
}
