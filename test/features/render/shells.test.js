import t from 'tap';
import { jspider } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { folder, links, redirect, serve } from '../../support/site.js';
import { docsifySite, shell } from './sites.js';

await t.test('a link check that starts at a shell fails, and says why under --quiet', async (t) => {
  const site = await serve(t, docsifySite({ 'README.md': '[gone](gone.md)' }));
  const { code, stderr } = await jspider([site.url, 'checkErrors', '--out', folder(t), '--quiet']);
  t.equal(code, 1);
  t.match(stderr, `Only an empty app shell that scripts fill in was read at ${site.url}. Use --render`);
});

await t.test('it fails behind a redirect, and on a second run; a shell further in is only told', async (t) => {
  const site = await serve(t, { '/': redirect('/app'), '/app': shell('start()'), '/about': links('/app') });
  const overrides = { 'plugin.linkcheck.fail.newOnly': true };
  const options = { config: 'checkErrors', outDir: folder(t), overrides };
  await crawl(t, site.url, options);
  const again = await crawl(t, site.url, options);
  t.strictSame(again.failures, [`The link check is incomplete. Scripts build the links of ${site.url}: add --render.`]);

  const further = await crawl(t, `${site.url}about`, { config: 'checkErrors' });
  t.strictSame(further.failures, []);
  t.match(further.logged.join('\n'), `empty app shell that scripts fill in was read at ${site.url}app.`);
});

await t.test('a site without scripts starts no browser', async (t) => {
  const pages = { '/a': '<div id="app"></div>', '/b': '<main></main><script type="application/ld+json">{}</script>' };
  const site = await serve(t, { '/': links(...Object.keys(pages)), ...pages });
  // Node refuses a browser's options, so its start would be an error.
  const overrides = { 'site.render': 'auto', 'jspider.render.browser': process.execPath };
  const { rendered, errors, resources } = await crawl(t, site.url, { overrides });
  t.strictSame([rendered, errors], [0, []]);
  t.ok(Object.keys(pages).every((path) => resources[path].status === 200));
});
