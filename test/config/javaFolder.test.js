import t from 'tap';
import { crawl } from '../support/crawl.js';
import { links, serve } from '../support/site.js';
import { configFolder } from './support.js';

const JAVA = 'net.javacoding.jspider';
const file = (...lines) => lines.join('\r');

t.test("a folder with Java JSpider's class names and Java-only settings crawls", async (t) => {
  const config = configFolder(t, {
    'jspider.properties': file(
      'jspider.proxy.use=false',
      'jspider.proxy.port=',
      `jspider.storage.provider=${JAVA}.core.storage.memory.InMemoryStorageProvider`,
      'jspider.storage.config.driver=org.example.Driver',
      'jspider.storage.config.url=jdbc:example://db/crawl',
      `jspider.log.provider=${JAVA}.core.logging.impl.SystemOutLogProvider`,
      'jspider.rules.parser.count=1',
      `jspider.rules.parser.1.class=${JAVA}.mod.rule.TextHtmlMimeTypeOnlyRule`,
    ),
    'plugin.properties': file('jspider.plugin.count=1', 'jspider.plugin.1.config=quiet'),
    'plugins/quiet.properties': file(
      `plugin.class=${JAVA}.mod.plugin.devnull.DevNullPlugin`,
      `plugin.filter.spider=${JAVA}.mod.eventfilter.ErrorsOnlyEventFilter`,
    ),
    'sites.properties': file('jspider.site.config.base=default', 'jspider.site.config.default=skip'),
    'sites/skip.properties': 'site.handle=false',
    'sites/default.properties': file(
      'site.handle=true',
      `site.throttle.provider=${JAVA}.core.throttle.impl.DistributedLoadThrottleProvider`,
      'site.throttle.config.interval=1',
      `site.rules.spider.1.class=${JAVA}.mod.rule.ForbiddenPathRule`,
      'site.rules.spider.1.config.path=/private',
    ),
  });
  const other = await serve(t, {});
  const site = await serve(t, { '/': links('/a', '/private/b', other.url), '/a': '' });
  const { outcome, logged } = await crawl(t, site.url, { config });
  t.strictSame([outcome, logged, site.requested(), other.log], ['completed', [], ['/', '/a'], []]);
});
