import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Settings } from '../config/settings.js';
import { SCANNED_TYPES, typesSeenBy } from '../model/types.js';
import type { SpiderSetup } from '../spiders/protocol.js';
import type { SpiderPool } from '../spiders/SpiderPool.js';
import type { ThinkerSetup } from '../thinkers/protocol.js';
import { ThinkerPool } from '../thinkers/ThinkerPool.js';
import { Ending } from './Ending.js';
import { Spider } from './Spider.js';
import type { SpiderContext } from './SpiderContext.js';

const MOST_DEFAULT_THINKERS = 8;

/** Links alone are found so fast that a thinker gains only from a core that the main thread and the spiders leave. */
function defaultThinkers({ plugins }: ThinkerSetup): number {
  const cores = availableParallelism();
  return Math.min(MOST_DEFAULT_THINKERS, cores, Math.max(cores - 2, plugins.length > 0 ? 2 : 1));
}

function spiderSetup({ settings, start, publicOnly, plugins, output, sink }: SpiderContext): SpiderSetup {
  const bodies = plugins.some(({ plugin }) => plugin.bodies);
  if (bodies) mkdirSync(output.bodiesDir, { recursive: true });
  return {
    mount: start.mount,
    proxy: settings.proxy,
    publicOnly,
    wantedTypes: [...new Set([...SCANNED_TYPES, ...(sink?.types ?? []), ...plugins.flatMap(typesSeenBy)])],
    allHeaders: sink !== undefined || plugins.some(({ plugin }) => plugin.think),
    bodiesDir: bodies ? output.bodiesDir : null,
    tempDir: output.tempDir,
  };
}

function thinkerSetup({ start, plugins }: SpiderContext): ThinkerSetup {
  return {
    mount: start.mount,
    plugins: plugins.flatMap(({ plugin, ref, config }, index) =>
      ref && (plugin.think || plugin.work)
        ? [{ index, name: plugin.name, ref, config, types: typesSeenBy(plugins[index]) }]
        : [],
    ),
  };
}

/** Reads the thread counts, and makes a Spider with pools of those sizes. */
export class SpiderNest {
  constructor(private readonly settings: Pick<Settings, 'spiders' | 'thinkers'>) {}

  async breedSpider(context: SpiderContext, spiders: SpiderPool): Promise<Spider> {
    const { settings } = this;
    const { errors, mistakes, store, browser } = context;
    const rendering = browser === undefined ? undefined : await import('../features/render/Renderer.js');
    const threads = Math.min(settings.spiders.workers, settings.spiders.count);
    spiders.open({ setup: spiderSetup(context), threads, onCookies: (url, texts) => store.cookies.accept(url, texts) });
    const setup = thinkerSetup(context);
    const thinkers = new ThinkerPool(setup, settings.thinkers.count ?? defaultThinkers(setup), spiders, mistakes.add);
    const renderer = rendering && new rendering.Renderer(browser as string, thinkers, context);
    return new Spider(context, new Ending(errors.add), { spiders, thinkers, renderer });
  }
}
