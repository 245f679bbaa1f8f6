import t from 'tap';
import { jspider } from '../support/cli.js';
import { crawl, pluginFile, tree } from '../support/crawl.js';
import { servePosts } from '../support/posts.js';
import { folder, links, serve } from '../support/site.js';

const TEXTS = `{ name: 'texts', think: (page) => page.emit('texts', { text: page.$('body').text(), links: page.links.length }) }`;

await t.test('a page past a fixed limit is named in the summary, and is no fault of the plugin', async (t) => {
  const site = await serve(t, {
    '/': links('deep', 'deeper', 'wide', 'spelled'),
    '/deep': `${'<div>'.repeat(4990)}deep`,
    '/deeper': `${'<div></x>'.repeat(100_000)}deeper`,
    '/wide': `${'<div><b><p></b></p></div>'.repeat(6000)}wide`,
    '/spelled': `<base href="/${'x'.repeat(200_000)}/">${'<a href=a></a>'.repeat(2000)}`,
  });
  const { limits, errors, records } = await crawl(t, site.url, { plugins: [pluginFile(t, TEXTS)], read: ['texts'] });
  t.strictSame(limits.map(({ reason, example }) => `${new URL(example).pathname}: ${reason}`).sort(), [
    '/spelled: its links spell over 256 MiB of URLs',
  ]);
  t.match(errors, [/1 of 5 wanted pages is missing/]);
  t.strictSame(
    records.texts.slice(1).map(({ text }) => text),
    ['deep', 'deeper', 'wide'],
  );
});

await t.test('the fragments that a plugin builds do not count as nesting', async (t) => {
  const site = await serve(t, { '/': '<p>' });
  const source = `{ name: 'builder', think({ $ }) { for (let count = 0; count < 6000; count++) $('<b>x'); } }`;
  t.hasStrict(await crawl(t, site.url, { plugins: [pluginFile(t, source)] }), { parsed: 1 });
});

await t.test('a page that holds its thinker for ever fails alone, and its plugin is named', async (t) => {
  const site = await serve(t, tree(8, 7));
  const stalls = { 1: 'for (;;);', 2: 'return new Promise(() => {});' };
  const crawls = Object.entries(stalls).map(([thinkers, stall]) =>
    crawl(t, site.url, {
      plugins: [pluginFile(t, `{ name: 'stuck', think(page) { if (page.url.endsWith('/p3')) ${stall} } }`)],
      overrides: { 'site.parse.timeout': 2000, 'jspider.threads.thinkers.count': thinkers },
    }),
  );
  for (const result of await Promise.all(crawls)) {
    t.hasStrict(result, { outcome: 'completed', parsed: 7, parseErrors: 1 });
    t.match(result.limits, [{ reason: /longer than 2000 ms \(site.parse.timeout\)/, example: /p3$/ }]);
    t.match(result.errors, [
      `Plugin stuck failed on ${site.url}p3: it took longer than 2000 ms (site.parse.timeout)`,
      /1 of 8 wanted pages is missing/,
    ]);
  }
});

await t.test("a page's time limit is its own, not that of the pages read with it", async (t) => {
  const site = await serve(t, tree(200, 199));
  // Quick pages make the batches long. Then each takes a third of the limit.
  const source = `{ name: 'slow', think: ({ url }) =>
    /p19[2-9]/.test(url) ? new Promise((resolve) => setTimeout(resolve, 330)) : undefined }`;
  const result = await crawl(t, site.url, {
    plugins: [pluginFile(t, source)],
    overrides: { 'site.parse.timeout': 1000 },
  });
  t.strictSame([result.parsed, result.errors, site.requested().length], [200, [], 200]);
});

await t.test('no POST is sent again for a thinker that dies or is stuck', async (t) => {
  for (const fault of ['process.exit(1);', 'for (;;);']) {
    const site = await servePosts(t, ({ body }) => `<p>${body}${body === 'n=39' ? ' '.repeat(3 << 20) : ''}`);
    const source = `{ name: 'poster', think(page) {
      if (!page.request.body) for (let n = 0; n < 40; n++) page.follow('/order', { method: 'POST', body: 'n=' + n });
      else if (page.request.body === 'n=30') ${fault}
      else page.emit('answers', { text: page.text.trim() });
    } }`;
    const overrides = { 'site.parse.timeout': 1000 };
    const result = await crawl(t, site.url, { plugins: [pluginFile(t, source)], read: ['answers'], overrides });
    const bodies = Array.from({ length: 40 }, (_, n) => `n=${n}`).sort();
    t.strictSame(site.asked.flatMap(({ body }) => body || []).sort(), bodies, fault);
    t.strictSame(
      result.records.answers.map(({ text }) => text.slice(3)).sort(),
      bodies.filter((body) => body !== 'n=30'),
    );
  }
});

await t.test("a plugin's work that never ends fails the run, by the plugin's name", async (t) => {
  const site = await serve(t, { '/': '<p>' });
  for (const stall of ['for (;;);', 'return new Promise(() => {});']) {
    const source = `{ name: 'stuck', work() { ${stall} },
      finish: ({ work }) => Promise.allSettled(Array.from({ length: 500 }, work)) }`;
    const args = ['--plugin', pluginFile(t, source), '-D', 'site.parse.timeout=300', '-q', '--out', folder(t)];
    t.match(await jspider([site.url, ...args]), {
      code: 3,
      stderr: /Plugin stuck failed in work: it took longer than 300 ms \(site.parse.timeout\)/,
    });
  }
});

await t.test('a page with very many links has each stored, announced and followed once', async (t) => {
  const ignored = Array.from({ length: 12_000 }, (_, index) => `mailto:${index}@site.test`);
  const site = await serve(t, {
    '/': links('first', ...ignored, 'last'),
    '/first': links('last'),
    '/last': links('/'),
  });
  const result = await crawl(t, site.url);
  const heard = (wanted) => result.events.filter(({ type }) => type === wanted).map(({ resource }) => resource.url);
  const targets = [`${site.url}first`, ...ignored, `${site.url}last`];
  const stored = result.links.filter(({ from }) => from === site.url).map(({ to }) => to);
  t.equal(stored.join(), targets.join());
  t.equal(heard('ResourceDiscovered').join(), [site.url, ...targets].join());
  t.equal(heard('ResourceIgnoredForFetching').join(), ignored.join());
  t.hasStrict(result, { parsed: 3, resources: { '/last': { depth: 1, referrer: site.url } } });
});
