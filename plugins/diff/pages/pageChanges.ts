import { createHash } from 'node:crypto';
import type { Crawl, CrawlRun } from '../../../src/index.js';
import { unifiedDiff } from '../unifiedDiff.js';
import { type PageText, PageTexts, type Side } from './PageTexts.js';

export interface PageChange {
  url: string;
  change: 'new' | 'changed' | 'gone' | 'moved';
  /** Only between two crawls. */
  movedTo?: string | null;
  diff: string;
  /** Whether the page is no content page, has changed only in its noise, or has changed just as one before it. */
  isEcho: boolean;
}

/** Leaves out what another plugin emitted under the same name, in another shape. */
export async function* textsOf(
  run: CrawlRun,
  options?: Parameters<CrawlRun['records']>[1],
): AsyncIterable<[url: string, text: PageText]> {
  for await (const { url, title, markdown } of run.records('documents', options)) {
    if (typeof url === 'string' && typeof markdown === 'string') yield [url, { title: String(title), text: markdown }];
  }
}

/** Empty if nothing has changed. */
export function diffOf(url: string, before?: PageText, after?: PageText, newUrl = url): string {
  if (!before || !after) return unifiedDiff(url, before?.text ?? null, after?.text ?? null);
  const shown = ({ title, text }: PageText): string =>
    before.title === after.title ? text : `title: ${title}\n\n${text}`;
  return shown(before) === shown(after) ? '' : unifiedDiff(url, shown(before), shown(after), newUrl);
}

async function gather(texts: PageTexts, crawl: Crawl): Promise<void> {
  const runs: [Side, CrawlRun][] = [
    ['before', crawl.previous],
    ['after', crawl],
  ];
  for (const [side, run] of runs) {
    for await (const [url, text] of textsOf(run, { leftOut: true })) texts.add(side, url, text);
  }
  // A page that is a duplicate in only one of the runs is neither new nor gone.
  const missing = { before: texts.onlyOn('after'), after: texts.onlyOn('before') };
  for (const [side, run] of runs) {
    if (missing[side].size === 0) continue;
    for await (const [url, text] of textsOf(run, { duplicates: true, leftOut: true })) {
      if (missing[side].has(url)) texts.add(side, url, text);
    }
  }
}

async function isNoNews(crawl: Crawl, url: string, change: PageChange['change']): Promise<boolean> {
  const resource = await crawl.resource(url);
  return (
    resource?.leftOut !== undefined ||
    (change === 'changed' && resource?.change === 'same' && resource.method === 'GET')
  );
}

/** What has changed since the run before, in the order of the URLs. */
export async function* pageChanges(crawl: Crawl): AsyncIterable<PageChange> {
  const texts = new PageTexts();
  try {
    await gather(texts, crawl);
    const told = new Set<string>();
    for (const url of texts.urls()) {
      const [before, after] = [texts.get('before', url), texts.get('after', url)];
      const diff = diffOf(url, before, after);
      if (diff === '') continue;
      const change = before ? (after ? 'changed' : 'gone') : 'new';
      const digest = createHash('sha256')
        .update(JSON.stringify([before, after]))
        .digest('base64');
      const isEcho = (change === 'changed' && told.has(digest)) || (await isNoNews(crawl, url, change));
      if (!isEcho) told.add(digest);
      yield { url, change, diff, isEcho };
    }
  } finally {
    texts.close();
  }
}
