import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { needsBrowser } from '../../support/browser.js';
import { defines, exported, jspider, launch } from '../../support/cli.js';
import { crawl } from '../../support/crawl.js';
import { folder, links, serve } from '../../support/site.js';
import { browserProcesses } from './processes.js';
import { json, RENDER, shell } from './sites.js';

const onLinux = { skip: needsBrowser.skip || (process.platform !== 'linux' && 'it reads /proc') };

await t.test('a bad page costs that page alone, and a browser and its thread are replaced', onLinux, async (t) => {
  const outDir = folder(t);
  const bad = {
    '/hangs': shell('for (;;);'),
    '/nags': shell(`for (;;) alert('again')`),
    '/eats': shell('const all = []; for (;;) all.push(new Array(1e6).fill(0.5))'),
    '/throws': shell('missing()'),
  };
  let crashes = 0;
  let newestThread;
  const noteThread = (worker) => {
    newestThread = worker;
  };
  process.on('worker', noteThread);
  t.teardown(() => process.off('worker', noteThread));
  const site = await serve(t, {
    '/': shell(`fetch('/data').then(() => (app.innerHTML = ${JSON.stringify(links(...Object.keys(bad), '/good'))}))`),
    '/data': (request, response) => {
      if (++crashes === 2) void newestThread.terminate();
      if (crashes === 1) process.kill(browserProcesses(outDir).find(({ isMain }) => isMain).pid, 'SIGKILL');
      json(1)(request, response);
    },
    '/good': shell(`app.append('fine')`),
    ...bad,
  });
  const { resources, logged, outcome } = await crawl(t, site.url, {
    outDir,
    overrides: { ...RENDER, 'site.timeout': 20_000 },
  });
  t.equal(outcome, 'completed');
  t.match(resources, {
    '/': { state: 'PARSED', rendered: true },
    '/good': { state: 'PARSED', rendered: true },
    '/hangs': { state: 'FETCH_ERROR', reason: 'a script kept it busy for over 15000 ms' },
    '/nags': { state: 'FETCH_ERROR', reason: 'it opened over 20 dialogs' },
    '/eats': { state: 'FETCH_ERROR', reason: 'its tab crashed, or took too much memory' },
    '/throws': { state: 'FETCH_ERROR', reason: /script failed: missing is not defined/ },
  });
  t.equal(new Set(logged.filter((line) => line.includes('could not be rendered'))).size, 4);
  t.ok(logged.includes('The browser crashed, and was replaced.'));
  t.ok(logged.includes("The browser's thread died, and was replaced."));
  t.strictSame(browserProcesses(outDir), []);
});

await t.test('no browser outlives kill -9, and the crawl resumes', onLinux, async (t) => {
  const outDir = folder(t);
  const site = await serve(t, {
    '/': links('/a'),
    '/a': shell(`fetch('/spinning'); setTimeout(() => { for (;;); }, 50)`),
  });
  const args = [site.url, '--render', '--out', outDir, '--quiet'];
  const { child } = launch(args);
  while (!site.requested().includes('/spinning') && child.exitCode === null) await sleep(20);
  await sleep(300);
  t.ok(browserProcesses(outDir).length > 1);
  child.kill('SIGKILL');
  await once(child, 'exit');
  for (let tries = 0; tries < 200 && browserProcesses(outDir).length > 0; tries++) await sleep(100);
  t.strictSame(browserProcesses(outDir), []);

  site.routes['/a'] = shell(`app.append('mended')`);
  t.equal((await jspider(args)).code, 0);
  t.strictSame(await exported('resources', outDir, ['--fields', 'state,rendered']), [
    { state: 'PARSED', rendered: false },
    { state: 'PARSED', rendered: true },
  ]);
  t.equal(site.requested().filter((target) => target === '/').length, 1);
});

await t.test('without a browser, the error says what to install', async (t) => {
  const settings = defines({ 'jspider.render.browser': `${folder(t)}/none` });
  const { code, stderr } = await jspider(['http://127.0.0.1:1/', '--render', '--out', folder(t), ...settings]);
  t.equal(code, 2);
  t.match(stderr, /none, which is no program. Install Chromium or Chrome/);
});

await t.test("the browser's profile is gone before the run counts as finished", needsBrowser, async (t) => {
  const site = await serve(t, { '/': '<div id="app"></div><script>app.textContent = "Written by a script"</script>' });
  const outDir = folder(t);
  let left;
  const look = () => {
    left = readdirSync(join(outDir, '.jspider/tmp'));
  };
  const listen = (events) => events.on('SpideringSummary', look);
  const { rendered } = await crawl(t, site.url, { outDir, listen, overrides: { 'site.render': 'auto' } });
  t.strictSame([rendered, left], [1, []]);
});
