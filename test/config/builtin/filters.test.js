import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { links, serve } from '../../support/site.js';
import { configFolder } from '../support.js';

t.test('an event must pass the general filter and that of the plugin', async (t) => {
  const filters = {
    all: 'AllowAll',
    none: 'AllowNone',
    errors: 'ErrorsOnly',
    others: 'NonErrorsOnly',
    off: 'AllowNone',
  };
  const files = {
    'plugin.properties': 'jspider.filter.engine=AllowNone\njspider.filter.monitoring=AllowNone\n',
    'plugins/record.mjs': `import { appendFileSync } from 'node:fs';
      export default { name: 'record', config: { file: '' }, listen(events, { config, output }) {
        const path = output.claim(config.file);
        appendFileSync(path, '');
        for (const type of ['SpideringStarted', 'ResourceFetched', 'ResourceFetchError', 'MalformedURLFound']) {
          events.on(type, () => appendFileSync(path, type + ' '));
        }
      } };`,
  };
  for (const [index, [name, filter]] of Object.entries(filters).entries()) {
    files['plugin.properties'] += `jspider.plugin.${index + 1}.config=${name}\n`;
    files[`plugins/${name}.properties`] = `plugin.class=record.mjs
      plugin.config.file=${name}
      plugin.filter.enabled=${name !== 'off'}
      plugin.filter.engine=AllowAll
      plugin.filter.spider=${filter}`;
  }
  const site = await serve(t, { '/': links('/missing', 'http://[') });
  const { outDir } = await crawl(t, site.url, { config: configFolder(t, files) });
  const heard = (name) => readFileSync(join(outDir, name), 'utf8').split(' ').filter(Boolean).sort();
  const errors = ['MalformedURLFound', 'ResourceFetchError'];
  t.strictSame(heard('all'), [...errors, 'ResourceFetched']);
  t.strictSame(heard('off'), [...errors, 'ResourceFetched']);
  t.strictSame(heard('errors'), errors);
  t.strictSame(heard('others'), ['ResourceFetched']);
  t.strictSame(heard('none'), []);
});
