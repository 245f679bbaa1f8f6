import t from 'tap';
import { links, redirect, serve } from '../../support/site.js';
import { check } from './check.js';

const PROBE = '/jspider-probe-for-a-missing-page';
const HOME = `<title>Home</title>${links('/real', '/typo', '/deep/typo.html?a=1', '/index.html')}`;
const REAL = { '/': HOME, '/index.html': HOME, '/real': '<title>Real</title>Words', '/login': '<title>Log in</title>' };

let visits = 0;
const CASES = {
  'an error page that holds the name by chance': ['broken', () => '<p>Nothing here. Is it a typo?'],
  'an error page that repeats the address': ['broken', (target) => `<p>Sorry, ${target} is not here (${visits++})`],
  'a redirect to an error page': ['broken', (to) => (to === '/oops' ? '<title>Not found</title>' : redirect('/oops'))],
  'the home page': ['unverifiable', () => HOME],
  'a redirect to the home page': ['unverifiable', () => redirect('/')],
  'a redirect to a login form': ['unverifiable', () => redirect('/login')],
};

for (const [name, [verdict, fallback]] of Object.entries(CASES)) {
  await t.test(`a site that answers everything with ${name}`, async (t) => {
    const site = await serve(t, (target) => REAL[target] ?? fallback(target));
    const { verdicts, failures } = await check(t, site.url);
    t.strictSame(verdicts, { '/typo': verdict, '/deep/typo.html?a=1': verdict, [PROBE]: 'unverifiable' });
    t.equal(failures.length, verdict === 'broken' ? 1 : 0);
  });
}

await t.test('on a sound site the probe leaves no failure behind, in a refresh too', async (t) => {
  const direct = await serve(t, { '/': 'Home' });
  const redirecting = await serve(t, { '/': 'Home', [PROBE]: redirect(`${PROBE}/`) });
  for (const site of [direct, redirecting]) {
    const { outDir } = await check(t, site.url);
    const { fetchErrors, known, visited, resources, events } = await check(t, site.url, {}, { outDir });
    t.ok(site.requested().includes(PROBE));
    t.strictSame([fetchErrors, known, Object.keys(resources).length], [0, visited, visited]);
    t.notOk(events.some(({ type }) => type === 'ResourceFetchError'));
  }
});

await t.test('a missing page that the probe is sent to still counts where a page links to it', async (t) => {
  const site = await serve(t, { '/': links('/404'), [PROBE]: redirect('/404') });
  t.match(await check(t, site.url), { fetchErrors: 1, verdicts: { '/404': 'broken' } });
});
