import type { Plugin, PluginContext } from '../../src/index.js';
import linkcheck from '../linkcheck/index.js';
import { readEntries, reports } from '../linkcheck/sharedReading.js';
import { BASELINE_KINDS } from './checks.js';
import { nearDuplicates } from './nearDuplicates.js';
import { readPage } from './read/readPage.js';
import { type Config, checkSettings, schema } from './settings.js';

const audit: Plugin<Config> = {
  name: 'audit',
  config: schema,
  types: ['text/html', 'application/xhtml+xml', 'text/css'],
  seesCheckOnly: true,

  validate(config): void {
    checkSettings(config);
    if (config.baseline !== null) readEntries(config.baseline, BASELINE_KINDS);
  },

  /** Asks for a page that cannot exist, or for each page of a folder. Of the settings, that reads only `ignore`. */
  start: (context) => linkcheck.start?.(context as PluginContext<never>),

  think: readPage,
  reports,

  work: nearDuplicates,

  async finish(context): Promise<void> {
    const [{ auditSite }, { publish }] = await Promise.all([import('./auditSite.js'), import('./output/publish.js')]);
    await publish(await auditSite(context), context);
  },
};

export default audit;
