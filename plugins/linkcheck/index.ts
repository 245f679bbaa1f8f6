import type { Plugin } from '../../src/index.js';
import { readBaseline } from './baseline.js';
import { probeUrl } from './CatchAll.js';
import { FINDINGS } from './findings.js';
import { pagesIn } from './localFolder.js';
import { readPage } from './readPage.js';
import { reports } from './reports.js';
import { type Config, ignoredBy, schema } from './settings.js';

const linkcheck: Plugin<Config> = {
  name: 'linkcheck',
  config: schema,
  types: ['text/html', 'application/xhtml+xml', 'text/css'],
  seesCheckOnly: true,

  validate(config): void {
    if (config.baseline !== null) readBaseline(config.baseline);
  },

  start({ crawl: { baseUrl, local }, config, outDir, follow }): void {
    const isIgnored = ignoredBy(config);
    if (!local) {
      if (!isIgnored(probeUrl(baseUrl))) follow(probeUrl(baseUrl), { probe: true });
    } else if (baseUrl === local.url) {
      for (const url of pagesIn(local.path, local.url, outDir)) if (!isIgnored(url)) follow(url);
    }
  },

  think: readPage,
  reports,

  async finish(context): Promise<void> {
    const [{ check }, { publish }] = await Promise.all([import('./check.js'), import('./output/publish.js')]);
    const outcome = await check(context.crawl, context.config);
    for (const finding of outcome.findings) context.emit(FINDINGS, finding);
    await publish(outcome, context);
  },
};

export default linkcheck;
