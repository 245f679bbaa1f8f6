import { ConfigError, isDamage, isDiskFull, messageOf } from '../../api/errors.js';
import type { PluginContext, SeedOptions } from '../../api/plugin.js';
import { ERRORS } from '../../model/RecordBuffer.js';
import { ReportedMistake, watch } from '../../model/threads/mistakes.js';
import { resolveTarget } from '../../model/url/target.js';
import { RecordSpool } from '../../store/output/RecordSpool.js';
import { readMistakes } from '../../store/storage/pluginMistakes.js';
import type { ThinkerPool } from '../../thinkers/ThinkerPool.js';
import type { Submission } from '../../thinkers/ThinkerQueue.js';
import { parseTimeLimit } from '../../thinkers/ThinkerWatchdog.js';
import type { Channel } from '../events/Channel.js';
import { storedEvents } from '../events/storedEvents.js';
import { pluginFingerprint } from '../fingerprints.js';
import { redactorOf } from '../redactor.js';
import type { SpiderContext } from '../SpiderContext.js';
import type { LoadedPlugin } from './loadPlugins.js';

export type Seed = [url: string, options: SeedOptions];

export interface PluginServices {
  context: SpiderContext;
  thinkers: ThinkerPool;
  /** Ends the crawl, leaving it to be carried on. */
  fail(error: unknown): void;
}

/** Calls one plugin's hooks on the main thread. What it throws is reported under its name, and other plugins go on. */
export class HostedPlugin {
  readonly #channel: Channel;
  readonly #context: PluginContext;
  /** Set while `start` or `finish` runs. */
  #seeds: Seed[] | undefined;
  #results: RecordSpool | undefined;
  #prepared = true;

  constructor(
    private readonly loaded: LoadedPlugin,
    index: number,
    private readonly services: PluginServices,
  ) {
    const { context, thinkers } = services;
    const { crawl } = context;
    const output = context.output.outputOf(loaded.key);
    this.#channel = context.dispatcher.addChannel(loaded.filters, {
      call: (listener, event) =>
        this.#watch(listener, `on ${event.type}`, 'resource' in event ? event.resource.url : ''),
      failed: (error, type) => this.#report(error, `on ${type}`, context.mistakes.add),
    });
    this.#context = {
      config: loaded.config,
      configDirs: context.settings.folders,
      outDir: context.output.path,
      output: {
        ...output,
        write: async (...args): Promise<string> => {
          if (this.#results) await context.coordinator.confirmFinisher?.();
          return output.write(...args);
        },
      },
      log: context.log,
      print: context.print,
      verbosity: context.verbosity,
      crawl,
      resumed: context.run.mode === 'resume',
      fingerprint: pluginFingerprint(loaded, context.fingerprints),
      fail: context.failures.add,
      hasErrors: async (): Promise<boolean> => {
        for await (const _ of crawl.recordLines(ERRORS)) return true;
        return context.errors.list().length > 0 || (await context.store.read(readMistakes)).length > 0;
      },
      follow: (url, options = {}): void => {
        const target = resolveTarget(url, crawl.baseUrl);
        if (!this.#seeds) throw new Error('context.follow works only in `start`; in `think`, use page.follow');
        if (!target) throw new TypeError(`context.follow was given ${JSON.stringify(url)}, which is no URL`);
        this.#seeds.push([target.url, options]);
      },
      emit: (collection, record): void => {
        if (!this.#results) throw new Error('context.emit works only in `finish`; in `think`, use page.emit');
        this.#results.emit(collection, record);
      },
      work: async <Result>(input: unknown): Promise<Result> => {
        if (!loaded.plugin.work) throw new Error('context.work needs the plugin to have a `work` function');
        return thinkers.work({ type: 'work', worker: index, input }, this.#workLimit());
      },
      redactor: () => redactorOf(context),
      storedEvents: () => storedEvents(crawl, this.#channel),
    };
  }

  listen(): Promise<void> {
    return this.#prepare('listen', () => this.loaded.plugin.listen?.(this.#channel, this.#context));
  }

  /** Resolves to the starting points that the plugin adds. */
  async start(): Promise<Seed[]> {
    const seeds: Seed[] = [];
    this.#seeds = seeds;
    await this.#prepare('start', () => this.loaded.plugin.start?.(this.#context));
    this.#seeds = undefined;
    return seeds;
  }

  /** If the plugin throws, the results of its last `finish` stay. */
  async finish(): Promise<void> {
    const { plugin, key } = this.loaded;
    if (!plugin.finish || !this.#prepared) return;
    await this.services.context.coordinator.confirmFinisher?.();
    const results = new RecordSpool(this.services.context.output.tempDir);
    this.#results = results;
    try {
      await this.#watch(() => plugin.finish?.(this.#context), 'in finish');
      if (plugin.work) await this.services.thinkers.drain();
      await this.services.context.store.service.replaceResults(key, results.flush());
    } catch (error) {
      await this.services.context.coordinator.confirmFinisher?.();
      this.#report(error, 'in finish');
    } finally {
      this.#results = undefined;
      results.remove();
    }
  }

  /** A shipped plugin's `work` has no time limit: it always ends, and takes longer the larger the crawl is. */
  #workLimit(): Submission['timeLimit'] {
    if (this.loaded.ref?.isShipped) return undefined;
    const { settings, starts } = this.services.context;
    const site = settings.site({ origin: new URL(starts.first.url).origin, baseSite: true, typed: true });
    return parseTimeLimit(site.parseTimeout);
  }

  /** No request has been made yet, so a ConfigError still ends the run as bad usage. */
  async #prepare(part: string, call: () => void | Promise<void>): Promise<void> {
    try {
      if (this.#prepared) await this.#watch(call, `in ${part}`);
    } catch (error) {
      if (error instanceof ConfigError) throw error;
      this.#prepared = false;
      this.#report(error, `in ${part}`);
    }
  }

  #watch<T>(code: () => T, when: string, page?: string): T {
    const { plugin, ref } = this.loaded;
    if (ref?.isShipped) return code();
    const prefix = `Plugin ${plugin.name} failed ${when}${page ? ` for ${page}` : ''}`;
    const { mistakes } = this.services.context;
    return watch(code, { plugin: plugin.name, report: (problem) => mistakes.add(`${prefix}: ${problem}`) });
  }

  #report(error: unknown, when: string, add: (message: string) => unknown = this.services.context.errors.add): void {
    const { context, fail } = this.services;
    if (error instanceof ReportedMistake) return;
    if (isDiskFull(error) || isDamage(error)) fail(error);
    else add(`Plugin ${this.loaded.plugin.name} failed ${when}: ${messageOf(error)}`);
    if (error instanceof Error && error.stack) context.log.debug(error.stack);
  }
}
