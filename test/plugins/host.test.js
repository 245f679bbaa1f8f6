import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { crawl, pluginFile, tree } from '../support/crawl.js';
import { folder, links, serve } from '../support/site.js';

await t.test('a plugin steers the crawl with follow, data and skipLinks', async (t) => {
  const site = await serve(t, {
    '/': `${links('skipped')}<p data-next="detail">`,
    '/detail': '<h1>Detail</h1>',
    '/seed': '<h1>Seed</h1>',
    '/checked': links('beyond'),
  });
  const plugin = pluginFile(
    t,
    `{ name: 'steer',
      start: (context) => context.follow('/seed', { data: 'seeded' }),
      think(page) {
        page.skipLinks();
        if (page.data) return page.emit('seen', { data: page.data, heading: page.select('h1').text() });
        page.follow(page.$('p').attr('data-next'), { data: { from: 'home' } });
        page.follow('checked', { checkOnly: true });
        page.fail('home is wrong');
      } }`,
  );
  const { records, failures, errors } = await crawl(t, site.url, { plugins: [plugin], read: ['seen'] });
  t.strictSame(site.requested(), ['/', '/checked', '/detail', '/seed']);
  t.strictSame(records.seen, [
    { data: 'seeded', heading: 'Seed' },
    { data: { from: 'home' }, heading: 'Detail' },
  ]);
  t.strictSame([failures, errors], [['home is wrong'], []]);
});

await t.test('a plugin that sees errors can try another URL, also in a refresh', async (t) => {
  const site = await serve(t, { '/': links('first'), '/second': 'second' });
  const source = `{ name: 'fallback', seesErrors: true, think: (page) => page.status === 404 && page.follow('second') }`;
  const options = { plugins: [pluginFile(t, source)], outDir: folder(t) };
  for (const change of ['new', 'same']) {
    const { resources } = await crawl(t, site.url, options);
    t.hasStrict(resources, { '/first': { state: 'FETCH_ERROR' }, '/second': { state: 'PARSED', change } });
  }
});

await t.test('what finish emits replaces what it emitted before, unless it throws', async (t) => {
  const plugin = pluginFile(
    t,
    `{ name: 'totals',
      work: (number) => number * 10,
      async finish({ crawl, emit, work }) {
        let earlier = 0;
        for await (const record of crawl.previous.records('totals')) earlier += record.run;
        emit('totals', { run: await work(crawl.run), earlier });
        if (crawl.run === 3) throw new Error('boom');
      } }`,
  );
  const site = await serve(t, tree(2));
  const options = { plugins: [plugin], read: ['totals'], outDir: folder(t) };
  const totals = async () => (await crawl(t, site.url, options)).records.totals;
  t.strictSame(await totals(), [{ run: 10, earlier: 0 }]);
  t.strictSame(await totals(), [{ run: 20, earlier: 10 }]);
  t.strictSame(await totals(), [{ run: 20, earlier: 10 }]);
});

await t.test("a file that is not jspider's is neither overwritten nor removed", async (t) => {
  const site = await serve(t, tree(2));
  const outDir = folder(t, { 'filewriter.out': 'mine', 'notes/mine.txt': 'mine' });
  await t.rejects(crawl(t, site.url, { outDir, plugins: ['filewriter'] }), {
    name: 'ConfigError',
    message: /filewriter.out exists, and jspider did not write it/,
  });
  t.strictSame(site.log, []);
  const writer = {
    name: 'writer',
    async finish({ output }) {
      await output.write('notes/ours.txt', 'ours');
      await output.write('deep/er/ours.txt', ['ou', 'rs']);
      await output.write('kept.txt', 'kept', { keep: true });
      output.remove('notes/mine.txt');
    },
  };
  await crawl(t, site.url, { outDir, plugins: [writer] });
  t.equal(readFileSync(join(outDir, 'deep/er/ours.txt'), 'utf8'), 'ours');
  t.equal((await crawl(t, site.url, { outDir, fresh: true })).changes, null);
  const names = ['filewriter.out', 'notes/mine.txt', 'kept.txt', 'notes/ours.txt', 'deep'];
  t.strictSame(
    names.filter((name) => existsSync(join(outDir, name))),
    names.slice(0, 3),
  );
  const foreign = folder(t);
  writeFileSync(join(foreign, 'crawl.sqlite'), 'not a database, but precious');
  await t.rejects(crawl(t, site.url, { outDir: foreign, fresh: true }), /crawl.sqlite was not written by jspider/);
});

await t.test('a plugin that loads only on the main thread is named', async (t) => {
  const site = await serve(t, tree(1));
  const plugin = pluginFile(t, `(process.chdir('.'), { name: 'homely', think() {} })`);
  const { outcome, errors } = await crawl(t, site.url, { plugins: [plugin] });
  t.match([outcome, errors[0]], ['failed', /plugin.mjs cannot be loaded on a thinker thread: process.chdir/]);
});

await t.test('an object cannot think', async (t) => {
  const site = await serve(t, tree(1));
  await t.rejects(crawl(t, site.url, { plugins: [{ name: 'inline', think() {} }] }), /give the path of its file/);
});

await t.test('statusbasedfilewriter lists URLs by status, and drops a file that no longer applies', async (t) => {
  const site = await serve(t, { '/': links('a', 'lost'), '/a': links('lost') });
  const options = { outDir: folder(t), plugins: ['statusbasedfilewriter', 'devnull'] };
  const text = (name) => readFileSync(join(options.outDir, name), 'utf8').replaceAll(site.origin, '');
  await crawl(t, site.url, options);
  t.equal(text('200.out'), '/\n/a\n');
  t.equal(text('404.out'), '/lost\n  /\n  /a\n');
  site.routes['/lost'] = 'found';
  await crawl(t, site.url, options);
  t.notOk(existsSync(join(options.outDir, '404.out')));
});
