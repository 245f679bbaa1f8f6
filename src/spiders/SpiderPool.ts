import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { crc32 } from 'node:zlib';
import type { Piscina } from 'piscina';
import { messageOf } from '../api/errors.js';
import { registrableDomain } from '../model/domains.js';
import type { FetchRequest } from '../model/fetching.js';
import { threadFile } from '../model/packageFile.js';
import { because } from '../model/reasons.js';
import { openPiscina, type PiscinaOptions } from '../model/threads/openPiscina.js';
import type { Packed } from '../model/threads/packed.js';
import type { RequestBatch, SpiderCommand, SpiderMessage, SpiderResult, SpiderSetup, SpiderTask } from './protocol.js';
import { packFetch, unpackResponse } from './protocol.js';
import type { AnswerTimes } from './sites/Load.js';

/** piscina starts a thread only for a task, and there is one task for each of `SpiderPlan.threads`. */
const MOST_THREADS = 4096;
/** Bodies lie outside the heap, so a spider needs only a small one. */
const HEAP = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1024 };
/** So many domains are dealt out in turn, and further ones by a checksum. */
const MOST_REMEMBERED = 4096;

export function openSpiderThreads(options: PiscinaOptions): Piscina {
  return openPiscina(threadFile('spiders'), { ...options, resourceLimits: HEAP });
}

export interface SpiderPlan {
  setup: SpiderSetup;
  threads: number;
  /** Called before the results that came with or after these cookies. */
  onCookies(url: string, setCookies: string[]): void;
}

interface Thread {
  port: MessagePort;
  lastSeen: number;
  /** The batches that are not posted yet, by site. */
  batches: Map<string, RequestBatch<Packed>>;
  open: Map<number, [url: string, resolve: (result: SpiderResult) => void]>;
}

/** The spiders' threads. All sites of a domain stay on one thread, so that a response can stop their next requests at once. */
export class SpiderPool {
  /** The requests sent so far, and the bytes of their responses. */
  requests = 0;
  bytes = 0;
  readonly times: AnswerTimes = { totalMs: 0, slowestMs: 0, slowestUrl: '' };
  /** Resolves to the error of a thread that could not start. */
  readonly failure: Promise<unknown>;
  readonly #piscina: Piscina;
  readonly #threads: (Thread | undefined)[] = [];
  readonly #threadByDomain = new Map<string, number>();
  readonly #threadBySite = new Map<string, number>();
  #firstHost: string | undefined;
  #plan!: SpiderPlan;
  #nextId = 0;
  #closing: Promise<void> | undefined;

  /** The first thread starts at once, and loads its code while the configuration is read. */
  constructor(private readonly shared?: Piscina) {
    this.#piscina = shared ?? openSpiderThreads({ minThreads: 1, maxThreads: MOST_THREADS });
    this.failure = new Promise((resolve) => shared ?? this.#piscina.on('error', resolve));
  }

  open(plan: SpiderPlan): void {
    this.#plan = plan;
    this.#threadAt(0);
  }

  /** Requests that are made together travel as one batch for each site. Never settles once the pool is closed. */
  fetch(site: string, atOnce: number, request: FetchRequest): Promise<SpiderResult> {
    return new Promise((resolve) => {
      if (this.#closing !== undefined) return;
      const thread = this.#threadAt(this.#indexFor(site));
      const id = this.#nextId++;
      if (thread.batches.size === 0) process.nextTick(() => this.#postBatches(thread));
      if (!thread.batches.has(site)) thread.batches.set(site, { site, atOnce, requests: [] });
      thread.batches.get(site)?.requests.push(packFetch(id, request));
      thread.open.set(id, [request.url, resolve]);
    });
  }

  /** Cancels the site's unstarted requests, which resolve with the cause `unsent`. */
  cancel(site: string): void {
    this.#threads[this.#indexFor(site)]?.port.postMessage({ cancel: site } satisfies SpiderCommand);
  }

  /** Abandons the requests under way. */
  close(): Promise<void> {
    for (const thread of this.#threads.splice(0)) {
      thread?.open.clear();
      thread?.port.close();
    }
    this.#closing ??= this.shared ? Promise.resolve() : this.#piscina.destroy();
    return this.#closing;
  }

  #indexFor(site: string): number {
    let index = this.#plan.threads === 1 ? 0 : this.#threadBySite.get(site);
    if (index === undefined) {
      if (this.#threadBySite.size >= MOST_REMEMBERED) this.#threadBySite.clear();
      index = this.#indexForHost(new URL(site).hostname);
      this.#threadBySite.set(site, index);
    }
    return index;
  }

  /** A crawl of one host does without the public suffix list. */
  #indexForHost(hostname: string): number {
    this.#firstHost ??= hostname;
    if (hostname === this.#firstHost) return 0;
    const known = this.#threadByDomain;
    if (known.size === 0) known.set(registrableDomain(this.#firstHost), 0);
    const domain = registrableDomain(hostname);
    if (!known.has(domain) && known.size < MOST_REMEMBERED) known.set(domain, known.size % this.#plan.threads);
    return known.get(domain) ?? crc32(domain) % this.#plan.threads;
  }

  /** Starts the thread, or its successor, when it is first needed. */
  #threadAt(index: number): Thread {
    const running = this.#threads[index];
    if (running) return running;
    const { port1, port2 } = new MessageChannel();
    const thread: Thread = { port: port1, lastSeen: 0, batches: new Map(), open: new Map() };
    const task: SpiderTask = { setup: this.#plan.setup, port: port2 };
    this.#threads[index] = thread;
    port1.on('message', (message: SpiderMessage) => this.#receive(thread, message));
    this.#piscina.run(task, { transferList: [port2] } as object).catch((error: unknown) => {
      this.#threads[index] = undefined;
      port1.close();
      const crash: SpiderResult = {
        cause: 'crash',
        reason: because('text', messageOf(error)),
        retryable: false,
        timeMs: 0,
      };
      for (const id of thread.open.keys()) this.#settle(thread, id, crash);
    });
    return thread;
  }

  #postBatches({ port, batches, lastSeen }: Thread): void {
    port.postMessage({ batches: [...batches.values()], lastSeen } satisfies SpiderCommand);
    batches.clear();
  }

  #receive(thread: Thread, { number, cookies, ids, results }: SpiderMessage): void {
    thread.lastSeen = number;
    for (const [url, setCookies] of cookies) this.#plan.onCookies(url, setCookies);
    results.forEach((result, index) => {
      this.#settle(thread, ids[index], Array.isArray(result) ? unpackResponse(result) : result);
    });
  }

  #settle({ open }: Thread, id: number, result: SpiderResult): void {
    if ('status' in result) this.bytes += result.size ?? 0;
    if ('status' in result || result.cause !== 'unsent') this.requests++;
    const [url = '', resolve] = open.get(id) ?? [];
    open.delete(id);
    this.times.totalMs += result.timeMs;
    if (result.timeMs > this.times.slowestMs) Object.assign(this.times, { slowestMs: result.timeMs, slowestUrl: url });
    resolve?.(result);
  }
}
