import type { Summary } from '../api/events.js';
import type { JSpiderOptions } from '../api/options.js';
import { type Configuration, SpiderContextFactory } from './SpiderContextFactory.js';
import { SpiderNest } from './SpiderNest.js';

export async function runCrawl(
  baseUrl: string,
  configuration: Configuration,
  options: JSpiderOptions,
  signal: AbortSignal | undefined,
): Promise<Summary> {
  const context = await SpiderContextFactory.createContext(baseUrl, configuration, options);
  try {
    return await new SpiderNest(context.settings).breedSpider(context).crawl(signal);
  } finally {
    await context.close();
  }
}
