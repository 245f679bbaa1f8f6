import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunOptions } from '../../api/engine.js';
import { codeOf, messageOf } from '../../api/errors.js';
import type { GetOptions, PageContent } from '../../api/get.js';
import type { Log } from '../../api/plugin.js';
import { originOf } from '../../model/url/target.js';
import type { SharedEngine } from '../library/SharedEngine.js';
import { Collector } from './Collector.js';
import { bytesBelow, type Files } from './Files.js';
import type { Wanted } from './options.js';
import { Results } from './Results.js';
import type { WebhookRequest } from './requests.js';
import { Webhook } from './Webhook.js';

const STATE_FILE = 'job.json';
/** Until a job ends, its size is reckoned from its results: the store, the files and the index hold the text too. */
const BYTES_PER_RESULT_BYTE = 5;

/** All that a later process needs to carry a job on. */
export interface JobState {
  id: string;
  kind: 'crawl' | 'batch';
  status: 'scraping' | 'completed' | 'failed' | 'cancelled';
  /** The first URL, without credentials. */
  url: string;
  /** The server's origin, as the caller knows it. */
  origin: string;
  wanted: Wanted;
  /** The most results. */
  limit: number;
  dropsCopies: boolean;
  /** Whether its pages may be for its caller alone. */
  isPrivate: boolean;
  idempotencyKey?: string;
  createdAt: number;
  endedAt?: number;
  error?: string;
  bytes: number;
  // These may hold secrets, and go as soon as they have served.
  start?: string;
  /** The caller's URLs, each as it is requested, as answers name it, and with its password. */
  given?: [requested: string, shown: string, whole: string][];
  options?: RunOptions;
  /** The same for a single page. */
  pageOptions?: GetOptions;
  webhook?: WebhookRequest;
}

export interface JobServices {
  outDir: string;
  engine: SharedEngine;
  files: Files;
  log: Log;
  /** Why no more may be written, if so. */
  diskProblem(): string | undefined;
}

/** A crawl or a batch: an ordinary crawl in a folder of its own, and beside it what the API says of it. */
export class Job {
  readonly folder: string;
  readonly results: Results;
  /** The requests that the crawl still has before it. */
  pending = 1;
  readonly #stop = new AbortController();
  readonly #finish = new AbortController();
  readonly #webhook: Webhook;

  /** Undefined for a folder that holds no job. */
  static load(id: string, services: JobServices): Job | undefined {
    try {
      const state: JobState = JSON.parse(readFileSync(join(services.outDir, id, STATE_FILE), 'utf8'));
      return state.id === id ? new Job(state, services) : undefined;
    } catch (error) {
      if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') {
        services.log.warn(
          `The job in ${join(services.outDir, id)} cannot be read, and is left as it is: ${messageOf(error)}`,
        );
      }
      return undefined;
    }
  }

  constructor(
    readonly state: JobState,
    private readonly services: JobServices,
  ) {
    this.folder = join(services.outDir, state.id);
    this.results = new Results(join(this.folder, 'results.sqlite'));
    this.#webhook = new Webhook(this, services);
  }

  get isRunning(): boolean {
    return this.state.status === 'scraping';
  }

  /** The job survives a kill from when this returns. */
  save(): void {
    const file = join(this.folder, STATE_FILE);
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.new`, JSON.stringify(this.state), { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  }

  readonly keepFile = (dataUrl: string): string => {
    this.countBytes(dataUrl.length / 2);
    return this.services.files.keep(dataUrl, this.state.id, this.state.origin);
  };

  countBytes(resultBytes: number): void {
    this.state.bytes += resultBytes * BYTES_PER_RESULT_BYTE;
  }

  afterResults(): void {
    const problem = this.services.diskProblem();
    if (problem) this.end('failed', problem);
    this.notifyWebhook();
  }

  notifyWebhook(): void {
    this.#webhook.catchUp();
  }

  /** Resolves when the crawl has ended or stopped. */
  async run(): Promise<void> {
    const { engine } = this.services;
    const { id, start, options, kind } = this.state;
    const { signal } = this.#stop;
    if (signal.aborted || !this.isRunning) return;
    const { provider } = engine.settings.storage;
    const collector = new Collector(this, provider === 'postgres');
    try {
      this.state.bytes = await bytesBelow(this.folder);
      this.notifyWebhook();
      const { outcome, errors, unvisited, parsed } = await engine.run(start as string, {
        ...options,
        signal,
        finishSignal: this.#finish.signal,
        outDir: this.folder,
        overrides: { ...options?.overrides, 'jspider.storage.config.crawl': provider === 'postgres' ? id : undefined },
        plugins: [...(options?.plugins ?? []), collector],
      });
      if (outcome === 'completed' && (await this.#movesOn(collector.forwarders))) return await this.run();
      // A batch whose every URL has failed has still done its work.
      const hasFailed = outcome === 'failed' && !(kind === 'batch' && unvisited === 0 && parsed === 0);
      if (outcome !== 'interrupted')
        this.end(hasFailed ? 'failed' : 'completed', hasFailed ? errors.join(' ') : undefined);
    } catch (error) {
      if (!signal.aborted) this.end('failed', messageOf(error));
    }
    this.state.bytes = await bytesBelow(this.folder);
    this.save();
  }

  /** Reads a page as a scrape would, which reads an error page, and follows a page that only sends its reader on. */
  scrape(url: string, more: GetOptions['overrides'] = {}): Promise<PageContent> {
    const { pageOptions, options } = this.state;
    const overrides = { ...pageOptions?.overrides, 'site.deadline': options?.overrides?.['site.deadline'], ...more };
    const signal = AbortSignal.any([this.#stop.signal, this.#finish.signal]);
    return this.services.engine.get(url, { ...pageOptions, overrides, signal });
  }

  /** A crawl whose URL only sends its reader out of its scope starts over at the target, once. */
  async #movesOn(forwarders: Set<string>): Promise<boolean> {
    const { state } = this;
    const { start, options } = state;
    if (
      state.kind !== 'crawl' ||
      start === undefined ||
      options?.fresh ||
      this.results.count > 0 ||
      forwarders.size === 0
    )
      return false;
    const { url } = await this.scrape(start);
    if (forwarders.has(url) || !this.isRunning) return false;
    // The caller's headers are meant for the site that it has named.
    if (state.isPrivate && originOf(url) !== originOf(state.url))
      throw new Error(`${state.url} only leads to ${url}. Crawl that URL.`);
    Object.assign(state, { start: url, options: { ...options, fresh: true } });
    this.save();
    return true;
  }

  /** Does nothing to a job that has ended. */
  end(status: JobState['status'], error?: string): void {
    if (!this.isRunning) return;
    const ended = {
      status,
      error,
      endedAt: Date.now(),
      start: undefined,
      given: undefined,
      options: undefined,
      pageOptions: undefined,
    };
    Object.assign(this.state, ended);
    // A cancelled job still gets its files and its index.
    (status === 'cancelled' ? this.#finish : this.#stop).abort();
    this.services.log.info(
      `Job ${this.state.id} is ${status}, with ${this.results.count} pages.${error ? ` ${error}` : ''}`,
    );
    this.save();
    this.notifyWebhook();
  }

  /** Leaves the job to the next process. */
  stop(): void {
    this.#stop.abort();
    this.#webhook.stop();
  }
}
