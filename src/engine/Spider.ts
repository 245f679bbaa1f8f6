import { hostname } from 'node:os';
import { ConfigError } from '../api/errors.js';
import type { Account, Summary } from '../api/events.js';
import { countsOf } from '../model/tally.js';
import { CrawlLoop } from './CrawlLoop.js';
import type { Ending } from './Ending.js';
import { Monitors } from './monitors/Monitors.js';
import type { Pools } from './Pipeline.js';
import { HostedPlugin, type Seed } from './plugins/HostedPlugin.js';
import type { SpiderContext } from './SpiderContext.js';
import { seedsOf } from './seeds.js';
import { reject, settleRun } from './settleRun.js';
import { collectPageProblems, summaryOf } from './summary.js';

export interface Control {
  signal?: AbortSignal;
  /** Ends the crawl as its time limit would. */
  finishSignal?: AbortSignal;
}

/** Owns the pools and their monitors, and takes one crawl from SpideringStarted to SpideringStopped. */
export class Spider {
  readonly #loop: CrawlLoop;
  readonly #monitors: Monitors;
  readonly #plugins: HostedPlugin[];
  #account: Account | null = null;

  constructor(
    private readonly context: SpiderContext,
    private readonly ending: Ending,
    private readonly pools: Pools,
  ) {
    const services = { context, thinkers: pools.thinkers, fail: ending.fail };
    this.#loop = new CrawlLoop(context, ending, pools);
    this.#plugins = context.plugins.map((loaded, index) => new HostedPlugin(loaded, index, services));
    this.#monitors = new Monitors(
      context.settings,
      context.dispatcher,
      () => this.#loop.load,
      () => countsOf(context.store.state.tally),
      this.#loop.extraPool,
    );
  }

  async crawl({ signal, finishSignal }: Control): Promise<Summary> {
    const interrupt = (): void => {
      this.ending.end('interrupted');
      this.context.dispatcher.hurry();
    };
    const finish = (): void => this.ending.end('limited');
    finishSignal?.addEventListener('abort', finish);
    if (finishSignal?.aborted) finish();
    signal?.addEventListener('abort', interrupt);
    if (signal?.aborted) interrupt();
    try {
      for (const plugin of this.#plugins) await this.#unlessBroken(plugin.listen());
      return await this.#run();
    } finally {
      signal?.removeEventListener('abort', interrupt);
      finishSignal?.removeEventListener('abort', finish);
      this.#loop.close();
      const { spiders, thinkers } = this.pools;
      await Promise.all([spiders.close(), thinkers.close(), this.#closeParts(), this.context.coordinator.close()]);
    }
  }

  async #run(): Promise<Summary> {
    const { dispatcher, run, starts, log } = this.context;
    const startedAt = performance.now();
    let misuse: ConfigError | undefined;
    await dispatcher.announce({ type: 'SpideringStarted', baseUrl: starts.first.url, mode: run.mode });
    if (run.notice) log.warn(run.notice);
    try {
      await this.#fetchAll();
      if (!this.ending.isBroken) await this.#unlessBroken(this.#conclude());
    } catch (error) {
      if (error instanceof ConfigError) misuse = error;
      this.ending.fail(error);
    }
    const summary = await this.#summarise(startedAt);
    await dispatcher.announce({ type: 'SpideringSummary', summary });
    await dispatcher.announce({ type: 'SpideringStopped' });
    if (misuse) throw misuse;
    // The listeners of the last two events may have failed too.
    return { ...summary, failures: this.context.failures.list(), errors: this.context.errors.list() };
  }

  /** A plugin that takes long does not hold up an interruption. */
  #unlessBroken<T>(work: Promise<T>): Promise<T | undefined> {
    return Promise.race([work, this.ending.broken.then(() => undefined)]);
  }

  async #fetchAll(): Promise<void> {
    const { ending, pools } = this;
    const added: Seed[][] = [];
    for (const plugin of this.#plugins)
      if (!ending.isBroken) added.push((await this.#unlessBroken(plugin.start())) ?? []);
    if (ending.isBroken) return;
    const { timeMs } = this.context.settings.limit;
    const timer = timeMs === null ? undefined : setTimeout(() => ending.end('limited'), timeMs);
    try {
      await this.#unlessBroken(pools.thinkers.ready);

      this.#monitors.start();
      await this.#loop.start(seedsOf(this.context, added.flat()));
      await ending.reached;
      if (ending.outcome === 'completed') await this.#unlessBroken(pools.thinkers.drain());
      if (ending.outcome === 'completed' && this.#takesPart) await this.#unlessBroken(this.#askForFailures());
    } finally {
      clearTimeout(timer);
      await this.#loop.stop();
      this.#monitors.stop();
    }
  }

  async #askForFailures(): Promise<void> {
    for (const part of this.#loop.pipeline.parts) {
      const failure = await part.failure?.();
      if (failure !== undefined && !this.ending.isBroken) await reject(this.context, failure);
    }
  }

  #closeParts(): Promise<unknown> {
    return Promise.all(this.#loop.pipeline.parts.map((part) => part.close?.()));
  }

  /** A process that joins a finished crawl has no part in its outcome or its report. */
  get #takesPart(): boolean {
    return this.context.run.state.phase !== 'finished';
  }

  /** All processes of a shared crawl end as the one that did the end-of-crawl work does. */
  async #conclude(): Promise<void> {
    const { failures, errors, output, log } = this.context;
    const other = await this.context.coordinator.finishOnce(async () => {
      await this.#finish();
      return { host: hostname(), outDir: output.path, failures: failures.list(), errors: errors.list() };
    });
    if (!other) return;
    log.info(`The end-of-crawl work was done on ${other.host}, and its files are in ${other.outDir}.`);
    if (!this.#takesPart) return;
    other.failures.forEach(failures.add);
    other.errors.forEach(errors.add);
  }

  /** The run counts as finished only at the last step, so a process that dies here leaves the work to the next one. */
  async #finish(): Promise<void> {
    const { store } = this.context;
    const complete = this.ending.outcome === 'completed';
    await settleRun(this.context, this.#loop.pipeline, complete, (account) => {
      this.#account = account;
    });
    this.#loop.close();
    for (const plugin of this.#plugins) if (!this.ending.isBroken) await plugin.finish();
    // A feature may have temporary files, and no later process need come to remove them.
    await this.#closeParts();
    if (complete && !this.ending.isBroken) await store.write('setPhase', ['finished']);
  }

  async #summarise(startedAt: number): Promise<Summary> {
    const { context, ending } = this;
    const { load } = this.#loop;
    if (this.#takesPart) await collectPageProblems(context).catch(ending.fail);
    const summary = summaryOf(context, this.#loop.pipeline.parts, {
      outcome: ending.outcome ?? 'failed',
      account: this.#account,
      elapsedMs: Math.round(performance.now() - startedAt),
      requests: load.requests,
      bytes: load.bytes,

      bottleneck: this.#monitors.bottleneck.result,
    });
    if (!this.#takesPart) return summary;
    // Only reports read these values, and a failed store has been reported already.
    const timeline = this.#monitors.timeline.points;
    await context.store.service.saveLastProcess({ summary, timeline }).catch(() => undefined);
    return summary;
  }
}
