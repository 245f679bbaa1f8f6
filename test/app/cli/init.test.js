import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PropertiesConfiguration } from 'jspider';
import t from 'tap';
import { baseSite } from '../../config/support.js';
import { jspider } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { folder, serve } from '../../support/site.js';

t.test('the new folder crawls, also with every setting uncommented', async (t) => {
  const config = join(folder(t), 'mine');
  t.equal((await jspider(['init', config, '--from', 'checkErrors'])).code, 0);
  t.match(readFileSync(join(config, 'plugins/linkcheck.properties'), 'utf8'), '#plugin.config.external=true');
  t.strictSame(new PropertiesConfiguration(config).resolve().warnings, []);

  for (const name of readdirSync(config, { recursive: true }).filter((file) => file.endsWith('.properties'))) {
    writeFileSync(join(config, name), readFileSync(join(config, name), 'utf8').replace(/^#(?=\w)/gm, ''));
  }
  process.env.SITE_PASSWORD = 'secret';
  const site = await serve(t, { '/': '<h1>Hello</h1>' });
  const { records, errors } = await crawl(t, site.url, { config, read: ['titles'] });
  t.strictSame([errors, records.titles], [[], [{ url: site.url, title: 'Hello' }]]);
  t.equal(site.log.at(-1).headers['accept-language'], 'en');
});

t.test("it extends a user's folder by a relative path", async (t) => {
  const cwd = folder(t, { 'parent/jspider.properties': '', 'parent/sites/base.properties': 'site.retries=9' });
  t.equal((await jspider(['init', 'child', '--from', 'parent'], { cwd })).code, 0);
  t.equal(baseSite(new PropertiesConfiguration(join(cwd, 'child')).resolve()).retries, 9);
});

t.test('it writes nothing where one of its files is there already', async (t) => {
  const config = folder(t, { 'plugin.properties': 'mine' });
  t.match(await jspider(['init', config]), { code: 2, stderr: /plugin\.properties is there already/ });
  t.strictSame(readdirSync(config), ['plugin.properties']);
  t.equal(readFileSync(join(config, 'plugin.properties'), 'utf8'), 'mine');
});
