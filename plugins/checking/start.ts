import type { PluginContext } from '../../src/index.js';
import { probeUrl } from './CatchAll.js';
import { ignoredBy } from './ignore.js';
import { pagesIn } from './localFolder.js';
import type { CheckConfig } from './settings.js';

/** Asks a site for a page that cannot exist, and a folder for each of its pages. */
export function start({ crawl: { baseUrl, local }, config, outDir, follow }: PluginContext<CheckConfig>): void {
  const isIgnored = ignoredBy(config);
  if (!local) {
    if (!isIgnored(probeUrl(baseUrl))) follow(probeUrl(baseUrl), { probe: true });
  } else if (baseUrl === local.url) {
    for (const url of pagesIn(local.path, local.url, outDir)) if (!isIgnored(url)) follow(url);
  }
}
