import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { exported, jspider, launch } from '../support/cli.js';
import { crawl, pluginFile, tree } from '../support/crawl.js';
import { folder, serve } from '../support/site.js';

const ONE_THINKER = { 'jspider.threads.thinkers.count': 1 };

/** Source that runs `steps[n]` for the page `/p<n + 1>`, at `url`. */
const onPages = (steps) => steps.map((step, index) => `if (url.endsWith('/p${index + 1}')) { ${step} }`).join('\n');
const errorLines = (stderr) => stderr.trimEnd().replaceAll('error: ', '').split('\n').sort();

await t.test('each mistake on a thinker is told with its plugin and page', async (t) => {
  const late = (method) => `it called page.${method} after \`think\` had returned. Is an \`await\` missing?`;
  const mistakes = [
    [`Promise.reject(new Error('loose'));`, 'unhandled rejection: loose'],
    [`setTimeout(() => { throw new Error('later'); }, 200);`, 'later'],
    [`await new Promise(() => setTimeout(() => { throw new Error('awaited'); }));`, 'awaited'],
    [`setTimeout(() => page.emit('late', {}), 300);`, late('emit')],
    [`setImmediate(() => page.follow('/elsewhere'));`, late('follow')],
    [`setTimeout(() => page.fail('too late'));`, late('fail')],
  ];
  const site = await serve(t, tree(9, 8));
  const source = `{ name: 'sloppy',
    async think(page) { const { url } = page; ${onPages(mistakes.map(([step]) => step))} },
    work() { setTimeout(() => { throw new Error('overtime'); }, 100); },
    finish: ({ work }) => work() }`;
  const plugins = [pluginFile(t, source), pluginFile(t, `{ name: 'tidy', think: (page) => page.emit('seen', {}) }`)];
  const { errors, records } = await crawl(t, site.url, { plugins, read: ['seen'] });
  t.match(errors.toSorted().at(-1), /^The result is incomplete: 1 of 9/);
  t.strictSame(errors.toSorted().slice(0, -1), [
    'Plugin sloppy failed in work: overtime',
    ...mistakes.map(([, problem], index) => `Plugin sloppy failed on ${site.url}p${index + 1}: ${problem}`),
  ]);
  t.equal(records.seen.length, 9);
});

await t.test('a mistake counts after a resume, and the next run reads its page again', async (t) => {
  let isBroken = true;
  const pages = tree(4);
  const site = await serve(t, (target) => (request, response) => {
    if (!pages(target)) return void response.writeHead(404).end();
    if (target === '/p3' && isBroken) return;
    const headers = { etag: '"1"', 'content-type': 'text/html', 'x-broken': String(isBroken) };
    response.writeHead(request.headers['if-none-match'] ? 304 : 200, headers).end(pages(target));
  });
  const source = `{ name: 'hasty', think(page) {
    const emit = () => page.emit('seen', {});
    if (page.url.endsWith('/p1') && page.headers['x-broken'] === 'true') setImmediate(emit); else emit();
  } }`;
  const options = { plugins: [pluginFile(t, source)], outDir: folder(t), read: ['seen'], overrides: ONE_THINKER };
  const stop = new AbortController();
  const listen = (events) =>
    events.on('ResourceParsed', ({ resource }) => {
      if (!resource.url.endsWith('/p1')) return;
      setTimeout(() => stop.abort(), 200);
      throw new Error('deaf');
    });
  const first = await crawl(t, site.url, { ...options, listen, signal: stop.signal });
  t.match([first.outcome, first.errors.toSorted()], ['interrupted', [/hasty .*p1: .*page.emit/, /observer .*: deaf/]]);
  isBroken = false;
  const resumed = await crawl(t, site.url, options);
  t.strictSame([resumed.outcome, resumed.errors.toSorted()], ['completed', first.errors.toSorted()]);
  t.equal(resumed.records.seen.length, 3);
  const refreshed = await crawl(t, site.url, options);
  t.strictSame([refreshed.errors, refreshed.records.seen.length], [[], 4]);
});

await t.test('no plugin ends the command, and each mistake on the main thread is named', async (t) => {
  const mistakes = [
    ['process.exit(0);', 'it called process.exit(0)'],
    ['try { process.exit(); } catch {}', 'it called process.exit()'],
    [`(await import('node:process')).exit(1);`, 'it called process.exit(1)'],
    ['await new Promise(() => setTimeout(() => process.exit(0)));', 'it called process.exit(0)'],
    [`Promise.reject(new Error('loose'));`, 'unhandled rejection: loose'],
    [`setTimeout(() => { throw new Error('later'); });`, 'later'],
  ];
  const [site, out] = [await serve(t, tree(9, 8)), folder(t)];
  const plugins = [
    `{ name: 'rash',
      listen: (events) => events.on('ResourceParsed', async ({ resource: { url } }) => {
        ${onPages(mistakes.map(([step]) => step))}
      }),
      finish: () => process.exit(0) }`,
    `{ name: 'early', start: () => process.exit(0) }`,
  ].flatMap((source) => ['--plugin', pluginFile(t, source)]);
  const { code, stderr } = await jspider([site.url, '-q', '--out', out, ...plugins]);
  t.equal(code, 3);
  t.strictSame(errorLines(stderr), [
    'Plugin early failed in start: it called process.exit(0)',
    'Plugin rash failed in finish: it called process.exit(0)',
    ...mistakes.map(([, problem], n) => `Plugin rash failed on ResourceParsed for ${site.url}p${n + 1}: ${problem}`),
  ]);
  t.equal((await exported('resources', out)).filter(({ state }) => state === 'PARSED').length, 9);
});

await t.test('an open timer does not hold the command, whose output and last mistake still get out', async (t) => {
  const site = await serve(t, tree(1));
  const source = `{ name: 'lingering', start() { setInterval(() => {}, 1000); },
    listen: (events) => events.on('SpideringStopped', () => {
      process.stdout.write('x'.repeat(2_000_000));
      setTimeout(() => { throw new Error('afterwards'); }, 500);
    }) }`;
  const { child, output, ended } = launch([site.url, '-q', '--out', folder(t), '--plugin', pluginFile(t, source)]);
  child.stdout.pause();
  while (output.stderr === '' && child.exitCode === null) await sleep(20);
  await sleep(2000);
  child.stdout.resume();
  const { code, stdout, stderr } = await ended;
  t.strictSame(
    [code, stdout.length, stderr],
    [3, 2_000_000, 'error: Plugin lingering failed on SpideringStopped: afterwards\n'],
  );
});

await t.test("a program keeps its own process.exit and handlers, also when a thinker's is called once", async (t) => {
  const own = () => [process.exit, process.listeners('uncaughtException'), process.listeners('unhandledRejection')];
  const site = await serve(t, tree(3));
  const before = own();
  let during;
  const source = `{ name: 'counting', think() { if ((globalThis.count = (globalThis.count ?? 0) + 1) === 3) process.exit(0); } }`;
  const listen = (events) =>
    events.on('ResourceParsed', () => {
      during = own();
    });
  const { errors } = await crawl(t, site.url, { plugins: [pluginFile(t, source)], overrides: ONE_THINKER, listen });
  t.strictSame(during, before);
  t.match(errors, { length: 1, 0: /^Plugin counting failed on http.*p[12]: it called process.exit\(0\)$/ });
});
