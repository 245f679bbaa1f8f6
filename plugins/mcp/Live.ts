import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import {
  type CommandContext,
  ConfigError,
  type Engine,
  type MapOptions,
  openEngine,
  type RunOptions,
  type Summary,
} from '../../src/index.js';
import { hasIndex, SearchIndex } from '../search/lookup.js';
import type { Library } from './Library.js';
import { fitting, pageOf } from './paging.js';
import { sectionStart } from './sectionStart.js';

/** Clients commonly give a call a minute. */
const CRAWL_MS = 45_000;
const MOST_CALLS = 8;
const MOST_HEADING_BYTES = 3000;
const MOST_REMEMBERED = 8;
const CRAWL_NAME = /^\w+-[0-9a-f]{8}$/;

interface Reply {
  heading: string;
  text: string;
  /** Where to begin without an offset. */
  start?: number;
}

/** Those of earlier sessions. One that was cut short before it had an index waits for the next `crawl` of its URL. */
async function addKeptCrawls(folder: string, { open, log }: CommandContext, library: Library): Promise<void> {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const outDir = join(folder, name);
    if (CRAWL_NAME.test(name) && hasIndex(outDir)) await library.add(await open(resolve(outDir)), log);
  }
}

/** Each depth has its own crawl, so that a shallow one takes no page from a deeper one. */
function crawlNameOf(url: string, depth: number | undefined): string {
  const words = url.replace(/^\w+:\/\/([^/]*@)?/, '').replace(/\W+/g, '_');
  return `${words.slice(0, 60)}-${createHash('sha256').update(`${url} ${depth}`).digest('hex').slice(0, 8)}`;
}

/** Without the summary's advice, which is for a command line. */
function gapsIn({ outcome, unvisited, account, errors, limits }: Summary): string[] {
  const missing = account?.missing ?? [];
  const failures = [
    ...missing.map(({ count, example, reason }) => `${count} URLs are missing, such as ${example}: ${reason}.`),
    ...errors.filter((error) => !error.startsWith('The result is incomplete')),
  ];
  return [
    ...(outcome === 'limited' ? [`${unvisited} URLs still wait: call again to carry on.`] : failures),
    ...limits.map(
      ({ count, reason }) =>
        `${count} URLs were left out: ${reason.replace('pages (jspider.limit.pages)', 'URLs (limit)')}.`,
    ),
  ];
}

/** What `--live` adds: the web, through a guarded engine. */
export class Live {
  readonly #calls = new Set<Promise<unknown>>();
  readonly #closing = new AbortController();
  /** The latest long replies, so that an `offset` goes on in the same text and asks the site for nothing. */
  readonly #texts = new Map<string, Reply>();

  static async open(context: CommandContext, library: Library): Promise<Live> {
    const { emptyFolders, overrides, log } = context;
    if (emptyFolders.length > 1)
      throw new ConfigError(`${emptyFolders.join(' and ')} hold no crawl. Only one can take the new ones.`);
    if (emptyFolders.length > 0) await addKeptCrawls(emptyFolders[0], context, library);
    const engine = await openEngine({ overrides, log, guarded: true });
    return new Live(engine, context, library, resolve(emptyFolders[0] ?? mkdtempSync(join(tmpdir(), 'jspider-live-'))));
  }

  private constructor(
    private readonly engine: Engine,
    private readonly context: CommandContext,
    private readonly library: Library,
    private readonly outDir: string,
  ) {}

  fetch(url: string, offset: number | undefined, given: AbortSignal): Promise<string> {
    const fragment = offset === undefined ? /#(.+)/.exec(url)?.[1] : undefined;
    return this.#paged(`fetch ${url}`, offset ?? 0, given, async (signal) => {
      const page = await this.engine.get(url, { signal, formats: fragment ? ['rawHtml'] : [] });
      return {
        heading: `${fitting(`title: ${page.title}\nurl: ${page.url}`, MOST_HEADING_BYTES)}\n\n`,
        text: page.markdown,
        start: fragment ? sectionStart(page, fragment) : undefined,
      };
    });
  }

  map(url: string, options: MapOptions & { signal: AbortSignal }, offset: number): Promise<string> {
    return this.#paged(`map ${url} ${options.search} ${options.limit}`, offset, options.signal, async (signal) => {
      const gaps: string[] = [];
      const links = await this.engine.map(url, { ...options, signal, onGap: (reason) => gaps.push(reason) });
      return {
        heading: gaps.length > 0 ? `${fitting(`Pages may be missing. ${gaps.join(' ')}`, MOST_HEADING_BYTES)}\n\n` : '',
        text: links.map((link) => `${link.url}\t${link.title ?? ''}`).join('\n') || 'No page was found.',
      };
    });
  }

  crawl(url: string, options: RunOptions & { signal: AbortSignal }): Promise<string> {
    const outDir = join(this.outDir, crawlNameOf(url, options.depth));
    return this.#call(options.signal, async (signal) => {
      // A model wants the site as it is now, and has no --accept.
      const overrides = { 'jspider.limit.time': CRAWL_MS, 'jspider.refresh.loss.max': 100 };
      const summary = await this.engine.run(url, {
        ...options,
        signal,
        outDir,
        overrides,
        configuration: 'markdown',
        noParent: true,
      });
      signal.throwIfAborted();
      if (summary.outcome === 'failed') throw new Error(summary.errors.join('\n'));
      await this.library.add(await this.context.open(outDir), this.context.log);
      const count = SearchIndex.read(outDir, (index) => index.count(''));
      const notes = [
        `${count} pages of ${summary.baseUrl} are indexed. Use search, list and read.`,
        ...gapsIn(summary),
      ];
      return pageOf(notes.join('\n'), 0);
    });
  }

  /** The crawls stay only in a folder that the user has named. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#calls);
    await this.engine.close();
    if (this.context.emptyFolders.length === 0) rmSync(this.outDir, { recursive: true, force: true });
  }

  async #paged(
    key: string,
    offset: number,
    signal: AbortSignal,
    make: (signal: AbortSignal) => Promise<Reply>,
  ): Promise<string> {
    const whole = (offset > 0 && this.#texts.get(key)) || (await this.#call(signal, make));
    this.#texts.set(key, whole);
    if (this.#texts.size > MOST_REMEMBERED) this.#texts.delete(this.#texts.keys().next().value as string);
    return pageOf(whole.text, offset || (whole.start ?? 0), undefined, whole.heading);
  }

  #call<T>(signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (this.#calls.size >= MOST_CALLS) throw new Error(`${MOST_CALLS} calls are under way. Wait for one of them.`);
    const call = work(AbortSignal.any([signal, this.#closing.signal]));
    this.#calls.add(call);
    return call.finally(() => this.#calls.delete(call));
  }
}
