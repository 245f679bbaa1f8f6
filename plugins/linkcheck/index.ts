import type { Plugin } from '../../src/index.js';
import { reports } from '../checking/reports.js';
import { start } from '../checking/start.js';
import { readBaseline } from './baseline.js';
import { FINDINGS } from './findings.js';
import { readPage } from './readPage.js';
import { readPdf } from './readPdf.js';
import { type Config, schema } from './settings.js';

const PAGE_TYPES = ['text/html', 'application/xhtml+xml', 'text/css'];

const linkcheck: Plugin<Config> = {
  name: 'linkcheck',
  config: schema,
  types: [...PAGE_TYPES, 'application/pdf'],
  seesCheckOnly: PAGE_TYPES,

  validate(config): void {
    if (config.baseline !== null) readBaseline(config.baseline);
  },

  start,
  think: (page, config) => (PAGE_TYPES.includes(page.mime) ? readPage(page, config) : readPdf(page, config)),
  reports,

  async finish(context): Promise<void> {
    const [{ check }, { publish }] = await Promise.all([import('./check.js'), import('./output/publish.js')]);
    const outcome = await check(context.crawl, context.config);
    for (const finding of outcome.findings) context.emit(FINDINGS, finding);
    await publish(outcome, context);
  },
};

export default linkcheck;
