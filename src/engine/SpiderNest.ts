import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { checkedTypesOf, SCANNED_TYPES, typesSeenBy } from '../model/types.js';
import type { SpiderSetup } from '../spiders/protocol.js';
import { SpiderPool } from '../spiders/SpiderPool.js';
import type { ThinkerSetup } from '../thinkers/protocol.js';
import { MOST_DEFAULT_THINKERS, ThinkerPool } from '../thinkers/ThinkerPool.js';
import type { Commons } from './Commons.js';
import { Ending } from './Ending.js';
import { thinkerSetup, wantedTypesOf } from './planning.js';
import { Spider } from './Spider.js';
import type { SpiderContext } from './SpiderContext.js';

/** Links alone are found so fast that a thinker gains only from a core that the main thread and the spiders leave. */
function defaultThinkers({ plugins }: ThinkerSetup): number {
  const cores = availableParallelism();
  return Math.min(MOST_DEFAULT_THINKERS, cores, Math.max(cores - 2, plugins.length > 0 ? 2 : 1));
}

function spiderSetup({ settings, starts, publicOnly, plugins, features, output, sink }: SpiderContext): SpiderSetup {
  const bodies = plugins.some(({ plugin }) => plugin.bodies);
  if (bodies) mkdirSync(output.bodiesDir, { recursive: true });
  return {
    mount: starts.first.mount,
    proxy: settings.proxy,
    publicOnly,
    wantedTypes: wantedTypesOf({ plugins, sink }),
    checkedTypes: [
      ...SCANNED_TYPES,
      ...plugins.flatMap((loaded) => checkedTypesOf(loaded.plugin, typesSeenBy(loaded))),
    ],
    headers:
      sink || plugins.some(({ plugin }) => plugin.think) ? 'all' : features.flatMap(({ plan }) => plan.headers ?? []),
    bodiesDir: bodies ? output.bodiesDir : null,
    tempDir: output.tempDir,
  };
}

/** Makes both pools, and a Spider with them. */
export class SpiderNest {
  /** The pool's first thread starts at once, while the configuration is still being read. */
  readonly #spiders: SpiderPool;

  /** With `commons`, the pools run on its threads. */
  constructor(commons?: Commons) {
    this.#spiders = new SpiderPool(commons?.spiders);
  }

  /** Gives the pools the sizes that the context's settings name. */
  breedSpider(context: SpiderContext): Spider {
    const { settings, errors, mistakes, store, commons } = context;
    const spiders = this.#spiders;
    const threads = Math.min(settings.spiders.workers, settings.spiders.count);
    spiders.open({ setup: spiderSetup(context), threads, onCookies: (url, texts) => store.cookies.accept(url, texts) });
    const setup = thinkerSetup(context);
    const count = settings.thinkers.count ?? defaultThinkers(setup);
    const thinkers = new ThinkerPool(setup, count, mistakes.add, commons?.thinkers.forCrawls);
    return new Spider(context, new Ending(errors.add), { spiders, thinkers });
  }

  close(): Promise<void> {
    return this.#spiders.close();
  }
}
