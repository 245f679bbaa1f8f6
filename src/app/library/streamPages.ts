import type { Summary } from '../../api/events.js';
import type { CrawledPage } from '../../api/page.js';
import type { Cause } from '../../api/records.js';
import { startingPoint } from '../../config/sites/startingPoint.js';
import { gapHeading } from '../../engine/gapMessage.js';
import { Document } from '../../html/links/Document.js';
import { LinkResolver } from '../../html/links/LinkResolver.js';
import type { Mount } from '../../model/fetching.js';
import { ReadablePage } from '../../thinkers/ReadablePage.js';
import { PageQueue, type QueuedPage } from './PageQueue.js';
import type { CrawlPlan } from './planCrawls.js';
import { runJob } from './runJob.js';
import { runTemporaryCrawl } from './runTemporaryCrawl.js';

/** A page with one of these causes is left out and has not failed, so `onFailure` is not called for it. */
const LEFT_OUT: Cause[] = ['limit', 'trap', 'rule', 'nofollow'];

function pageOf(
  { task, body: bytes, duplicateOf }: QueuedPage,
  resolver: LinkResolver,
  mount: Mount | null,
): CrawledPage {
  const { url, mime, headers, strippedParams } = task;
  const body = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const source = { url, body, mime, contentType: headers['content-type'], refresh: headers.refresh, strippedParams };
  return new ReadablePage(task, body, new Document(source, resolver), mount, duplicateOf);
}

/**
 * Runs one crawl for as long as its pages are asked for. When this ends, so have the crawl's threads. It returns the
 * message on missing pages, unless `onFailure` has been called for each.
 */
export async function* streamPages(
  { baseUrl, configuration, options, types, signal, hasOnFailure }: CrawlPlan,
  onSummary: (summary: Summary) => void,
): AsyncGenerator<CrawledPage, string | undefined, undefined> {
  signal?.throwIfAborted();
  const { mount } = startingPoint(baseUrl, options.as);
  const [sink, resolver, stop] = [new PageQueue(types), new LinkResolver(), new AbortController()];
  const abort = (): void => {
    sink.close();
    stop.abort();
  };
  signal?.addEventListener('abort', abort);
  const run = options.outDir === undefined ? runTemporaryCrawl : runJob;
  const running = run(baseUrl, configuration, options, { signal: stop.signal, sink });
  const ended = running.then(onSummary, () => undefined).finally(sink.close);
  try {
    for await (const page of sink) yield pageOf(page, resolver, mount);
  } finally {
    signal?.removeEventListener('abort', abort);
    stop.abort();
    await ended;
  }
  signal?.throwIfAborted();
  const { errors, account } = await running;
  if (errors.some((error) => !(account && error.startsWith(gapHeading(account))))) throw new Error(errors.join('\n'));
  const wereTold = hasOnFailure && account?.missing.every(({ cause }) => !LEFT_OUT.includes(cause));
  return wereTold ? undefined : errors[0];
}
