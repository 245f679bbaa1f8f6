import { JSpider } from 'jspider';
import t from 'tap';
import { crawl, tree } from '../support/crawl.js';
import { folder, serve } from '../support/site.js';

await t.test('a slip in the arguments is refused before any request', async (t) => {
  const [site, outDir] = [await serve(t, tree(1)), folder(t)];
  for (const [configuration, options, message] of [
    ['default', {}, /second argument is a configuration/],
    [undefined, { outdir: outDir }, /Did you mean outDir/],
    [undefined, { plugins: 'devnull' }, /is a list/],
    [undefined, { plugins: [{ name: 'slip', litsen() {} }] }, /Did you mean `listen`/],
  ]) {
    const spider = new JSpider(site.url, configuration, { outDir, ...options });
    await t.rejects(spider.start(), { name: 'ConfigError', message });
  }
  t.strictSame(site.log, []);
});

await t.test('an undefined override is not set', async (t) => {
  const site = await serve(t, tree(1));
  await crawl(t, site.url, { overrides: { 'site.header.X-Token': undefined, 'site.depth.max': undefined } });
  t.strictSame(
    site.log.map(({ headers }) => headers['x-token']),
    [undefined, undefined],
  );
});
