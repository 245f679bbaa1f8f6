import { setTimeout as sleep } from 'node:timers/promises';
import { describeEvent, EVENT_TYPES } from 'jspider';
import t from 'tap';
import { crawl, pluginFile, TITLES, tree } from '../support/crawl.js';
import { answer, folder, links, serve, typed } from '../support/site.js';

await t.test('every kind of event is sent, in order', async (t) => {
  const down = await serve(t, { '/robots.txt': answer(500) }, { address: '127.0.0.2' });
  const bare = await serve(t, { '/': 'bare' }, { address: '127.0.0.3' });
  const site = await serve(t, {
    '/robots.txt': typed('text/plain', 'User-agent: jspider\nDisallow: /secret'),
    '/': `<base href="http://[">${links('x/y/a', 'secret', 'gone', 'f.txt', 'http://[', 'mailto:a@example.org?cc=b')}`,
    '/x/y/a': links(down.url, bare.url),
    '/f.txt': typed('text/plain', 'text'),
  });
  const config = folder(t, {
    'jspider.properties': 'jspider.extends=default\njspider.rules.parser.1.class=TextHtmlMimeTypeOnly',
  });
  const overrides = { 'site.handle': true, 'site.retries': 0 };
  const { events } = await crawl(t, site.url, { config, overrides, plugins: [pluginFile(t, TITLES)] });
  const types = events.map(({ type }) => type);
  t.strictSame(
    EVENT_TYPES.filter((type) => !types.includes(type)),
    ['RobotsTXTSkipped'],
  );
  t.strictSame([types[0], ...types.slice(-2)], ['SpideringStarted', 'SpideringSummary', 'SpideringStopped']);
  t.strictSame(
    events.filter(({ resource }) => resource?.url === `${site.url}x/y/a`).map(({ type }) => type),
    [
      'ResourceDiscovered',
      'ResourceFetched',
      'ResourceReferenceDiscovered',
      'ResourceReferenceDiscovered',
      'RecordEmitted',
      'ResourceParsed',
    ],
  );
  t.strictSame(events.filter(({ type }) => /^(Folder|EMail|Malformed)/.test(type)).map(describeEvent), [
    `FolderDiscovered ${site.url}x/`,
    `FolderDiscovered ${site.url}x/y/`,
    'EMailAddressDiscovered a@example.org',
    `MalformedBaseURLFound ${site.url} -> http://[`,
    `MalformedURLFound ${site.url} -> http://[`,
    `EMailAddressReferenceDiscovered ${site.url} -> a@example.org`,
  ]);
  for (const { busy, blocked, idle } of events.filter(({ type }) => type === 'ThreadPoolMonitor')) {
    t.ok(Math.abs(busy + blocked + idle - 1) < 1e-9);
  }
});

await t.test('listeners are awaited, follow the commit, and can be removed', async (t) => {
  const site = await serve(t, tree(10));
  const calls = { once: 0, removed: 0, overlapping: 0, stored: 0 };
  let running = false;
  await crawl(t, site.url, {
    listen(events, context) {
      const removed = () => calls.removed++;
      events.on('ResourceFetched', removed).off('ResourceFetched', removed);
      events.once('ResourceFetched', () => calls.once++);
      events.on('ResourceFetched', async ({ resource }) => {
        if (running) calls.overlapping++;
        running = true;
        if ((await context.crawl.resource(resource.url)).status === 200) calls.stored++;
        await sleep(5);
        running = false;
      });
    },
  });
  t.strictSame(calls, { once: 1, removed: 0, overlapping: 0, stored: 10 });
});

await t.test('a slow listener slows the fetching', async (t) => {
  const site = await serve(t, tree(6000, 5999));
  const stop = new AbortController();
  let requests = 0;
  await crawl(t, site.url, {
    signal: stop.signal,
    listen: (events) =>
      events.on('ResourceFetched', async ({ resource }) => {
        if (resource.depth === 0 || stop.signal.aborted) return;
        while (requests < site.log.length) {
          requests = site.log.length;
          await sleep(700);
        }
        stop.abort();
      }),
  });
  t.ok(requests > 0 && requests < 3000, `the requests stop at ${requests}`);
});

await t.test('a plugin that throws is named, and the others go on', async (t) => {
  const site = await serve(t, tree(4));
  const boom = () => {
    throw new Error('boom');
  };
  const result = await crawl(t, site.url, {
    read: ['titles'],
    plugins: [
      pluginFile(t, `{ name: 'thinking', think(page) { if (page.url.endsWith('p1')) throw new Error('boom'); } }`),
      {
        name: 'hearing',
        listen: (events) => events.on('ResourceFetched', boom).on('SpideringStopped', async () => boom()),
      },
      { name: 'typo', listen: (events) => events.on('ResourceFetchedEvent', boom) },
      { name: 'starting', start: boom },
      { name: 'finishing', finish: boom },
      pluginFile(t, TITLES),
    ],
  });
  t.match(result.errors.toSorted(), [
    'Plugin finishing failed in finish: boom',
    'Plugin hearing failed on ResourceFetched: boom',
    'Plugin hearing failed on SpideringStopped: boom',
    'Plugin starting failed in start: boom',
    `Plugin thinking failed on ${site.url}p1: boom`,
    'Plugin typo failed in listen: there is no event "ResourceFetchedEvent"; the closest is ResourceFetched',
    /^The result is incomplete: 1 of 4/,
  ]);
  t.equal(result.records.titles.length, 4);
  t.equal(result.events.filter(({ type }) => type === 'ResourceFetched').length, 4);
});

await t.test('an abort ends with Summary and Stopped, even past a listener that never returns', async (t) => {
  const site = await serve(t, tree(10));
  const stop = new AbortController();
  const { outcome, events } = await crawl(t, site.url, {
    signal: stop.signal,
    listen: (events) => events.on('ResourceFetched', () => new Promise(() => stop.abort())),
  });
  t.equal(outcome, 'interrupted');
  t.strictSame(
    events.slice(-2).map(({ type }) => type),
    ['SpideringSummary', 'SpideringStopped'],
  );
});
