import { hash } from 'node:crypto';
import type { Events, Summary } from '../../api/events.js';
import { type PageContent, PageError } from '../../api/get.js';
import type { InlinePlugin } from '../../api/options.js';
import type { PluginContext } from '../../api/plugin.js';
import type { Crawl, PluginRecord, Resource } from '../../api/records.js';
import { pathFilter } from '../../config/pathFilter.js';
import { urls } from '../../engine/gapMessage.js';
import { Semaphore } from '../../model/Semaphore.js';
import { addressKey } from '../../model/url/addressKey.js';
import { CONTENT_COLLECTIONS, contentOf, emptyPage } from '../library/pageContent.js';
import { answerFor, apiErrorOf } from './ApiError.js';
import { documentOf, withSource } from './document.js';
import type { Job } from './Job.js';
import type { ResultKey } from './Results.js';

type Records = Record<string, PluginRecord | undefined>;

const MOST_REDIRECTS = 20;
const MOST_SCRAPES = 8;

/** A crawl keeps only the status of an error page. */
function errorPageOf({ url, state, status, mime, cause, reason }: Resource): PageError | undefined {
  if (cause !== 'status' || state !== 'FETCH_ERROR' || status === null) return undefined;
  return new PageError(url, reason as string, cause, emptyPage(url, status, mime));
}

/** Each page's records, by collection. All collections are in the order of the pages, and every page has `formats`. */
async function* storedPages(crawl: Crawl): AsyncIterable<Records> {
  const read = (name: string): AsyncIterator<PluginRecord> =>
    crawl.records(name, { duplicates: true })[Symbol.asyncIterator]();
  const others = await Promise.all(
    ['documents', 'actions'].map(async (name) => {
      const records = read(name);
      return { name, records, next: (await records.next()).value as PluginRecord | undefined };
    }),
  );
  for await (const formats of crawl.records('formats', { duplicates: true })) {
    const page: Records = { formats };
    for (const other of others.filter(({ next }) => next?.url === formats.url)) {
      page[other.name] = other.next;
      other.next = (await other.records.next()).value;
    }
    yield page;
  }
}

/** Turns what a job's crawl stores into the API's results and errors. */
export class Collector implements InlinePlugin {
  readonly name = 'serve';
  /** The pages that only send their reader on. */
  readonly forwarders = new Set<string>();
  /** By URL: the records of the pages that have no result yet. */
  readonly #pages = new Map<string, Records>();
  /** The page whose records are still coming. The listeners may be idle between two of them. */
  #unfinished: string | undefined;
  /** The URL that redirects to each. */
  readonly #sources = new Map<string, string>();
  /** The caller's spelling of each URL that it has named. */
  readonly #given: Map<string, string>;
  readonly #passes: (url: string) => boolean;

  /** `isShared` says that other machines may fetch pages, whose records only the store then has. */
  constructor(
    private readonly job: Job,
    private readonly isShared: boolean,
  ) {
    this.#given = new Map(job.state.given?.map(([requested, shown]) => [requested, shown]));
    this.#passes = pathFilter(job.state.options?.within ?? {});
  }

  readonly listen = (events: Events, { crawl }: PluginContext): void => {
    events.on('SpideringStarted', async ({ mode }) => {
      // A kill may have come between a commit and its results.
      if (mode === 'new') return;
      await this.#readResources(crawl);
      await this.#readPages(crawl);
      this.job.afterResults();
    });
    events.on('ResourceFetched', ({ resource }) => this.#noteRedirect(resource));
    events.on('ResourceFetchError', ({ resource }) => this.#noteError(resource));
    events.on('ResourceForbidden', ({ resource }) => this.#noteError(resource));
    events.on('SchedulerMonitor', ({ waiting, running }) => {
      this.job.pending = waiting + running;
    });
    events.on('RecordEmitted', ({ resource: { url }, collection, record }) => {
      if (!CONTENT_COLLECTIONS.includes(collection)) return;
      this.#pages.set(url, { ...this.#pages.get(url), [collection]: record });
      this.#unfinished = url;
    });
    events.on('ResourceParsed', () => {
      this.#unfinished = undefined;
    });
    events.onIdle(() => this.#flush());
    events.on('SpideringSummary', async ({ summary }) => {
      if (summary.outcome === 'interrupted') return;
      this.#unfinished = undefined;
      this.#flush();
      await this.#conclude(crawl, summary);
      this.job.afterResults();
    });
  };

  #flush(): void {
    const pages = [...this.#pages].filter(([url]) => url !== this.#unfinished);
    if (pages.length === 0) return;
    for (const [url] of pages) this.#pages.delete(url);
    this.job.results.transaction(() => {
      for (const [url, records] of pages) this.#add(url, records);
    });
    this.job.afterResults();
  }

  /** Returns the resources that have failed. */
  async #readResources(crawl: Crawl): Promise<Resource[]> {
    const failed: Resource[] = [];
    for await (const resource of crawl.resources()) {
      this.#noteRedirect(resource);
      if (resource.shell || (resource.cause !== null && !resource.state.endsWith('_IGNORED'))) failed.push(resource);
    }
    return failed;
  }

  async #readPages(crawl: Crawl): Promise<void> {
    // A stored record names the address at which its page ended, which actions may have changed.
    const shown = this.job.results.shownUrls();
    for await (const records of storedPages(crawl)) {
      const url = records.formats?.url as string;
      if (!shown.has(url)) this.#add(url, records);
    }
  }

  async #conclude(crawl: Crawl, { limits, leftOut, baseUrl }: Summary): Promise<void> {
    const { results, state } = this.job;
    const failed = await this.#readResources(crawl);
    if (this.isShared) await this.#readPages(crawl);
    for (const resource of failed) {
      this.#noteError(resource);
      // Only the end of a run shows that a page was a block page.
      if (resource.cause === 'wall') results.remove(resource.url);
    }
    if (state.kind === 'batch') await this.#answerEachUrl(crawl);
    else if (results.count < state.limit && this.job.isRunning) {
      for (const { example, count, reason } of limits) {
        const isPrivate = (await crawl.resource(example))?.cause === 'private';
        const code = isPrivate ? answerFor('private')[1] : 'LIMIT_REACHED';
        results.addError(example, `${count} URLs such as this were left out: ${reason}`, code);
      }
      if (results.count === 0 && results.errors().length === 0) {
        const reasons = leftOut.map(
          ({ example, count, reason }) => ` Left out: ${urls({ count, example })} (${reason}).`,
        );
        const why = this.#passes(baseUrl)
          ? ''
          : ' The URL itself does not pass includePaths and excludePaths, and only pages that pass are searched for further links.';
        results.addError(this.#sourceOf(baseUrl), `The crawl found no page.${why}${reasons.join('')}`, 'NO_PAGES');
      }
    }
  }

  /** The crawl fetches a page once, however many of a batch's URLs lead to it. Each of them gets its result or error. */
  async #answerEachUrl(crawl: Crawl): Promise<void> {
    const { results, state } = this.job;
    const answered = results.sources();
    const errors = new Map(results.errors().map((error) => [error.url, error]));
    const scrapes = new Semaphore(Math.min(state.options?.threads ?? MOST_SCRAPES, MOST_SCRAPES));
    const unread: (() => Promise<void>)[] = [];
    for (const [requested, source, whole] of state.given ?? []) {
      if (answered.has(source)) continue;
      answered.add(source);
      let resource = await crawl.resource(requested);
      for (let hops = 0; hops < MOST_REDIRECTS && resource?.redirectTo; hops++) {
        resource = await crawl.resource(resource.redirectTo);
      }
      const url = resource?.url ?? requested;
      const errorPage = resource && errorPageOf(resource);
      if (errorPage || (this.forwarders.has(url) && results.at(url) === undefined)) {
        unread.push(() => this.#scrapeAlone(whole, source, errorPage));
      } else if (!errors.has(source)) {
        const [json, failure] = [results.at(url), errors.get(this.#sourceOf(url))];
        if (json) this.job.countBytes(results.add({ source, url, identity: null }, () => withSource(json, source)));
        if (failure) results.addError(source, failure.error, failure.code, failure.byRobots === 1);
        else if (!json) results.addError(source, resource?.reason ?? 'it gave no page', answerFor(null)[1]);
      }
    }
    await Promise.all(unread.map((scrape) => scrapes.run(scrape)));
  }

  /**
   * For what a crawl does not read. It starts at the caller's URL, since the caller's headers are for no other site.
   * `known` is the error that the crawl has met there, after all its retries.
   */
  async #scrapeAlone(whole: string, source: string, known: PageError | undefined): Promise<void> {
    const { job } = this;
    if (!job.isRunning) return;
    try {
      const page = await job.scrape(whole, known && { 'site.retries': 0 });
      job.results.removeError(source);
      this.#keepAs({ source, url: page.url, identity: null }, page);
    } catch (thrown) {
      if (!job.isRunning) return;
      const error = thrown instanceof PageError && thrown.page ? thrown : (known ?? thrown);
      const { message, code } = apiErrorOf(error);
      const { page, reason = message } = error instanceof PageError ? error : {};
      job.results.addError(source, reason, code);
      if (page) this.#keepAs({ source, url: page.url, identity: null }, page, reason);
    }
    job.afterResults();
  }

  #noteRedirect({ url, redirectTo }: Resource): void {
    if (redirectTo !== null && redirectTo !== url && !this.#sources.has(redirectTo)) this.#sources.set(redirectTo, url);
  }

  #noteError({ url, cause, reason, shell }: Resource): void {
    if (cause === 'rule') return;
    const error = reason ?? (shell ? 'it shows next to nothing until its scripts run, and no browser ran them' : '');
    this.job.results.addError(this.#sourceOf(url), error, answerFor(cause ?? 'parse')[1], cause === 'robots');
  }

  #sourceOf(url: string): string {
    let source = url;
    for (let hops = 0; hops < MOST_REDIRECTS && !this.#given.has(source); hops++)
      source = this.#sources.get(source) ?? source;
    return this.#given.get(source) ?? source;
  }

  #add(url: string, records: Records): void {
    const { results, state } = this.job;
    if (!records.formats) return;
    const [page, { problem }] = contentOf(records.formats.url as string, records);
    const { title, markdown } = page;
    if (problem) {
      results.addError(this.#sourceOf(url), problem, answerFor('parse')[1]);
      return;
    }
    results.removeError(this.#sourceOf(url));
    if (!records.documents && page.markdown === '' && /html/.test(page.contentType ?? '')) {
      this.forwarders.add(url);
      return;
    }
    // The base URL is fetched for its links, whatever the patterns say.
    if (state.kind === 'crawl' && (!records.documents || !this.#passes(url))) return;
    this.#keep(url, page, state.dropsCopies ? hash('sha1', `${addressKey(url)} ${title} ${markdown}`) : null);
  }

  #keep(url: string, page: PageContent, identity: string | null): void {
    // After a kill, a page that has its result may be reached by another redirect.
    if (this.job.results.at(url) === undefined) this.#keepAs({ source: this.#sourceOf(url), url, identity }, page);
  }

  #keepAs(key: ResultKey, page: PageContent, error?: string): void {
    const { job } = this;
    const { wanted, limit } = job.state;
    if (job.results.count >= limit) return;
    const request = { sourceURL: key.source, wanted, keep: job.keepFile, error };
    job.countBytes(job.results.add(key, () => documentOf(page, request)));
  }
}
