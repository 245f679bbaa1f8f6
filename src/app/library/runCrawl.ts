import type { Summary } from '../../api/events.js';
import type { JSpiderOptions } from '../../api/options.js';
import type { Configuration } from '../../config/resolveSettings.js';
import type { Commons } from '../../engine/Commons.js';
import type { PageSink } from '../../engine/PageSink.js';
import type { Trial } from '../../engine/plugins/foundSettings.js';
import type { Control } from '../../engine/Spider.js';
import type { SpiderContext } from '../../engine/SpiderContext.js';
import { SpiderContextFactory } from '../../engine/SpiderContextFactory.js';
import { SpiderNest } from '../../engine/SpiderNest.js';
import { Store } from '../../engine/Store.js';
import { FEATURES } from '../listedFeatures.js';
import { WORDING } from '../wording.js';

export async function runCrawl(
  baseUrl: string,
  configuration: Configuration,
  options: JSpiderOptions,
  control: Control & { sink?: PageSink; trial?: Trial; commons?: Commons },
): Promise<Summary> {
  // Made first, so that their threads start while the configuration is read.
  const [nest, store] = [new SpiderNest(control.commons), new Store()];
  let context: SpiderContext | undefined;
  try {
    context = await SpiderContextFactory.createContext(baseUrl, configuration, options, store, {
      ...control,
      features: FEATURES,
      wording: WORDING,
    });
    return await nest.breedSpider(context).crawl(control);
  } finally {
    await Promise.all([nest.close(), (context ?? store).close()]);
  }
}
