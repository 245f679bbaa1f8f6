import t from 'tap';
import { jspider } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { folder, links, serve } from '../../support/site.js';

async function diff(outDir, ...args) {
  const ended = await jspider(['diff', '--json', '--out', outDir, ...args]);
  return { ...ended, changes: ended.stdout.split('\n').filter(Boolean).map(JSON.parse) };
}

await t.test('content', async (t) => {
  const pages = {
    '/': ['Home', '<p>Welcome to the handbook of the garden.</p>'],
    '/edited': ['Holidays', '<p>Everybody has 25 days.</p><p>Ask first.</p>'],
    '/renamed': ['Old name', '<p>The text stays as it was.</p>'],
    '/removed': ['Removed', '<p>This page will go.</p>'],
  };
  let requests = 0;
  const site = await serve(t, (target) => {
    if (!pages[target]) return undefined;
    const menu = ['/edited', '/renamed', '/removed', '/added'].map((path) => `<a href="${path}">${path}</a>`).join('');
    const [title, main] = pages[target];
    return `<title>${title}</title><nav>${menu}</nav><main>${main}</main><footer>Request ${++requests}</footer>`;
  });
  const outDir = folder(t);
  await crawl(t, site.url, { config: 'markdown', outDir });
  t.match(await diff(outDir), { code: 0, stdout: /^$/, stderr: /only a first run/ });

  pages['/edited'][1] = '<p>Everybody has 30 days.</p><p>Ask first.</p><pre>\u202eevil\u009b2J</pre>';
  pages['/renamed'][0] = 'New name';
  pages['/added'] = ['Added', '<p>A page that is new.</p>'];
  delete pages['/removed'];
  const stop = new AbortController();
  const listen = (events) => events.on('SpideringStarted', () => stop.abort());
  await crawl(t, site.url, { config: 'markdown', outDir, listen, signal: stop.signal });
  const cut = await diff(outDir);
  t.match(cut.stderr, /has not finished/);
  t.strictSame(cut.changes, [], 'what an interrupted run has not reached is not gone');

  await crawl(t, site.url, { config: 'markdown', outDir });
  const [{ changes, stderr }, plain] = await Promise.all([diff(outDir), jspider(['diff', '--out', outDir])]);
  t.strictSame(
    changes.map(({ url, change }) => `${change} ${url.slice(site.origin.length)}`),
    ['new /added', 'changed /edited', 'gone /removed', 'changed /renamed'],
  );
  t.equal(stderr, '1 new, 2 changed, 1 gone.\n');
  t.match(changes[0].diff, '+A page that is new.\n');
  t.match(changes[1].diff, '-Everybody has 25 days.\n+Everybody has 30 days.\n \n Ask first.\n');
  t.match(changes[3].diff, '-title: Old name\n+title: New name\n');
  t.match(plain.stdout, `new ${site.url}added\nchanged ${site.url}edited\n--- `);
  t.match(plain.stdout, /evil/);
  t.notMatch(plain.stdout, /[\u202e\u009b]/);
});

await t.test('one edit is one change, however many addresses show it', async (t) => {
  const targets = ['/?id=start', '/?do=print&id=start', '/?id=other'];
  let [days, requests] = [25, 0];
  const site = await serve(t, (target) => {
    const robots = /print|other/.test(target) ? '<meta name="robots" content="noindex">' : '';
    const text = target.includes('other') ? 'Another page.' : `${robots && 'Printed: '}Everybody has ${days} days.`;
    return `${robots}<title>Wiki</title><nav>${links(...targets)}</nav><main>${text}</main><footer>${++requests}</footer>`;
  });
  const outDir = folder(t);
  await crawl(t, site.url, { config: 'markdown', outDir });
  days = 30;
  await crawl(t, site.url, { config: 'markdown', outDir });
  const [usual, all] = await Promise.all([diff(outDir), diff(outDir, '--all')]);
  t.strictSame(
    usual.changes.map(({ url }) => url),
    [site.url],
  );
  t.match(usual.stderr, /listings or noise: 2/);
  t.equal(all.changes.length, 3);
});

await t.test('items', async (t) => {
  const shop = (price) => `<li><b>Spade</b><i>${price}</i></li><li><b>Rake</b><i>7</i></li><p>${Math.random()}</p>`;
  const site = await serve(t, { '/': shop(10) });
  const fields = { item: 'li', 'field.name.select': 'b', 'field.price.select': 'i' };
  const overrides = Object.fromEntries(Object.entries(fields).map(([key, value]) => [`plugin.scraper.${key}`, value]));
  const outDir = folder(t);
  await crawl(t, site.url, { config: 'scrape', outDir, overrides });
  site.routes['/'] = shop(12);
  await crawl(t, site.url, { config: 'scrape', outDir, overrides });
  const lines = '-{"name":"Spade","price":"10"}\n+{"name":"Spade","price":"12"}\n {"name":"Rake","price":"7"}\n';
  t.strictSame((await diff(outDir)).changes, [
    { url: site.url, change: 'changed', diff: `--- ${site.url}\n+++ ${site.url}\n@@ -1,2 +1,2 @@\n${lines}` },
  ]);
});

await t.test('a folder that kept nothing names the jobs that would', async (t) => {
  const outDir = folder(t);
  await crawl(t, folder(t, { 'index.html': 'Hello' }), { outDir });
  t.match(await diff(outDir), { code: 2, stderr: /nothing to compare.*<url> markdown.*<url> scrape/ });
});
