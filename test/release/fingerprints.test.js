// A stored crawl is carried on or refreshed only as far as its fingerprints still match, and machines share a crawl
// only if theirs are equal. fingerprints.json holds what release 1.0.0 computes for each case.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { loadPlugin } from '../../build/src/components/loadComponent.js';
import { runFingerprintsOf } from '../../build/src/engine/fingerprints.js';
import { PropertiesConfiguration } from '../../build/src/index.js';
import { folder } from '../support/site.js';

const RELEASED = JSON.parse(readFileSync(new URL('fingerprints.json', import.meta.url), 'utf8'));

const OWN_FOLDER = {
  'jspider.properties': 'jspider.extends=download\njspider.rules.parser.1.class=./rule.mjs',
  'rule.mjs': "export default { name: 'own', decide() {} };",
  'sites.properties': 'jspider.site.config.base=main\n*.example.org=slow',
  'sites/main.properties': 'site.rules.parser.1.class=TextHtmlMimeTypeOnly\nsite.userAgent=',
  'sites/slow.properties': 'site.handle=TRUE\nsite.throttle.provider=DistributedLoad\nsite.deadline=+09000',
  'plugin.properties': 'jspider.plugin.1.config=./titles.mjs',
  'titles.mjs': "export default { name: 'titles', config: { size: 1 }, think() {} };",
};

const CASES = {
  default: {},
  checkErrors: { config: 'checkErrors' },
  download: { config: 'download' },
  javadoc: { config: 'javadoc' },
  scrape: { config: 'scrape', overrides: { 'plugin.scraper.field.title.select': 'h1' } },
  'the example scraper': { config: fileURLToPath(new URL('../../docs/example-scraper', import.meta.url)) },
  'a folder of its own': { config: folder(t, OWN_FOLDER), overrides: { 'plugin.titles.size': '2' } },
  'added plugins': { plugins: ['warc', 'filewriter'] },
  "a plugin's setting": { config: 'checkErrors', overrides: { 'plugin.linkcheck.external': 'false' } },
  limits: { overrides: { 'jspider.limit.pages': '50', 'jspider.limit.time': '60000', 'site.depth.max': '3' } },
  manners: {
    overrides: {
      'site.userAgent': 'Mine/2',
      'site.robotstxt.obey': 'False',
      'site.threads.spiders.count': '2',
      'site.throttle.config.interval': '500',
      'site.retries': '0',
    },
  },
  rules: {
    overrides: {
      'jspider.rules.spider.1.class': 'Exclude',
      'jspider.rules.spider.1.config.pattern': '/private/',
      'site.rules.parser.1.class': 'BaseSiteOnly',
    },
  },
  'secrets and empty values': {
    overrides: { 'site.auth.user': 'me', 'site.header.Cookie': 'a=1', 'site.handle': '', 'site.throttle.provider': '' },
  },
};

for (const [name, { config = 'default', overrides, plugins }] of Object.entries(CASES)) {
  await t.test(`the fingerprints are those of 1.0.0: ${name}`, async (t) => {
    // The default names the version. A change of it only has the stored URLs judged again.
    const pairs = { 'jspider.userAgent': 'JSpider/1.0.0', ...overrides };
    const settings = new PropertiesConfiguration(config).resolve({ overrides: pairs, plugins });
    const loaded = await Promise.all(settings.plugins.map((spec) => loadPlugin(spec, settings.pluginOverrides)));
    const actual = runFingerprintsOf(settings, loaded, 'https://www.example.org');
    // Only a cluster compares `configuration`, and it refuses warc, whose code may therefore change.
    if (plugins?.includes('warc')) actual.configuration = RELEASED[name].configuration;
    t.strictSame(actual, RELEASED[name]);
  });
}
