import { execFile } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import t from 'tap';
import { blocks, checkout } from '../../e2e/docs/pages.js';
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
  const cut = await diff(outDir, '--exit-code');
  t.equal(cut.code, 3);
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
  t.match(plain.stdout, `new ${site.url}added\nchanged ${site.url}edited\n@@ `);
  t.match(plain.stdout, '\n~Everybody has [-25-]{+30+} days.\n');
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

await t.test("items that slide to the next page, and the manual's script that mails the news", async (t) => {
  let goods = [
    ['Spade', 10],
    ['Rake', 7],
    ['Fork', 9],
  ];
  const list = (some) => some.map(([name, price]) => `<li><b>${name}</b><i>${price}</i></li>`).join('');
  const site = await serve(
    t,
    (target) => ({ '/': list(goods.slice(0, 2)) + links('/2'), '/2': list(goods.slice(2)) })[target],
  );
  const fields = ['item=li', 'field.name.select=b', 'field.price.select=i', 'key=name'];
  const script = blocks('docs/diff.md', 'sh').find((block) => block.startsWith('#!'));
  const home = folder(t, {
    'watch.sh': script.replace(
      'https://example.org/',
      `${site.url} ${fields.map((one) => `-D plugin.scraper.${one}`).join(' ')}`,
    ),
    jspider: `#!/bin/sh\nexec '${process.execPath}' '${join(checkout, 'bin/jspider.js')}' "$@"`,
    mail: '#!/bin/sh\ncat > mailed',
  });
  for (const name of ['jspider', 'mail']) chmodSync(join(home, name), 0o755);
  const watch = () => promisify(execFile)('sh', [join(home, 'watch.sh')], { env: { PATH: `${home}:/usr/bin:/bin` } });
  await watch();
  t.notOk(existsSync(join(home, 'mailed')));

  goods = [
    ['Hoe', 5],
    ['Spade', 12],
    ['Rake', 7],
    ['Fork', 9],
  ];
  t.strictSame(await watch(), { stdout: '', stderr: '' });
  t.equal(
    readFileSync(join(home, 'mailed'), 'utf8'),
    `new Hoe (${site.url})\n  name: Hoe\n  price: 5\nchanged Spade (${site.url})\n  price: 10 -> 12\n`,
  );
  const { code, changes } = await diff(join(home, 'watched'));
  t.strictSame(
    [code, changes[1]],
    [0, { key: 'Spade', url: site.url, change: 'changed', fields: { price: { before: '10', after: '12' } } }],
  );
});

await t.test('a folder that kept nothing names the jobs that would', async (t) => {
  const outDir = folder(t);
  await crawl(t, folder(t, { 'index.html': 'Hello' }), { outDir });
  t.match(await diff(outDir), { code: 2, stderr: /nothing to compare.*<url> markdown.*<url> scrape/ });
});
