import type { Summary } from '../../api/events.js';
import type { InlinePlugin, JSpiderOptions } from '../../api/options.js';
import type { Crawl } from '../../api/records.js';
import type { Configuration } from '../../config/resolveSettings.js';
import type { Settings } from '../../config/settings.js';
import type { Trial } from '../../engine/plugins/foundSettings.js';
import { onePageOf } from './fetchOne.js';
import { runCrawl } from './runCrawl.js';
import { runTemporaryCrawl } from './runTemporaryCrawl.js';

class FailedTrial extends Error {
  constructor(readonly summary: Summary) {
    super('The trial crawl found no settings.');
  }
}

/** The settings that the plugin of this name has found in a trial crawl. */
export async function settingsFound(crawl: Crawl, name: string): Promise<Record<string, string> | undefined> {
  for await (const settings of crawl.records<Record<string, string>>(`${name}.settings`)) return settings;
  return undefined;
}

/** Crawls the first page and what the plugin follows from it, and leaves nothing behind. */
async function runTrial(
  baseUrl: string,
  configuration: Configuration,
  { overrides, as, log }: JSpiderOptions,
  signal: AbortSignal | undefined,
  ...[spec, name, firstUrl]: Parameters<Trial>
): ReturnType<Trial> {
  const onePage = onePageOf(configuration, String(overrides?.['site.depth.max']) === '0' ? 0 : 1);
  const alone: Configuration = {
    resolve: (request): Settings => ({
      ...onePage.resolve(request),
      plugins: [spec],
      pluginOverrides: [],
      warnings: [],
    }),
  };
  let found: Record<string, string> | undefined;
  const reader: InlinePlugin = {
    name: 'trial',
    listen(events, { crawl }): void {
      events.on('SpideringSummary', async ({ summary }) => {
        if (summary.outcome !== 'interrupted') found = await settingsFound(crawl, name);
      });
    },
  };
  const summary = await runTemporaryCrawl(
    baseUrl || firstUrl,
    alone,
    { overrides, as, log, plugins: [reader] },
    { signal },
  );
  if (!found) throw new FailedTrial(summary);
  return found;
}

/** A crawl, after a trial for each plugin that has yet to learn its settings. A trial that finds none is the whole run. */
export async function runJob(
  ...[baseUrl, configuration, options, control]: Parameters<typeof runCrawl>
): Promise<Summary> {
  const trial: Trial = (...plugin) => runTrial(baseUrl, configuration, options, control.signal, ...plugin);
  try {
    return await runCrawl(baseUrl, configuration, options, { ...control, trial });
  } catch (error) {
    if (error instanceof FailedTrial) return error.summary;
    throw error;
  }
}
