import type { Plugin } from '../../src/index.js';
import { readEntries } from '../checking/baseline.js';
import { reports } from '../checking/reports.js';
import { start } from '../checking/start.js';
import { BASELINE_KINDS } from './checks.js';
import { nearDuplicates } from './nearDuplicates.js';
import { readPage } from './read/readPage.js';
import { type Config, checkSettings, schema } from './settings.js';

const audit: Plugin<Config> = {
  name: 'audit',
  config: schema,
  types: ['text/html', 'application/xhtml+xml', 'text/css'],
  seesCheckOnly: true,
  seesSitemaps: true,
  // Every page is fetched and has its records, and only some checks ask what is content.
  contentOnly: () => [],

  validate(config): void {
    checkSettings(config);
    if (config.baseline !== null) readEntries(config.baseline, BASELINE_KINDS);
  },

  start,
  think: readPage,
  reports,

  work: nearDuplicates,

  async finish(context): Promise<void> {
    const [{ auditSite }, { publish }] = await Promise.all([import('./auditSite.js'), import('./output/publish.js')]);
    await publish(await auditSite(context), context);
  },
};

export default audit;
