import { createHash, randomBytes } from 'node:crypto';
import t from 'tap';
import { withoutSessionId } from '../../../build/src/model/url/sessionIds.js';
import { crawl } from '../../support/crawl.js';
import { links, redirect, serve, typed } from '../../support/site.js';

const fresh = () => randomBytes(16).toString('hex');
const md5 = (text) => createHash('md5').update(text).digest('hex');
const pathsOf = ({ resources }) => Object.keys(resources).sort();

await t.test("a platform's own session id goes without a test", async (t) => {
  const site = await serve(t, (target) => {
    const folder = `/(S(${fresh().slice(8)}))`;
    if (target === '/robots.txt') return undefined;
    if (target === '/insists') return redirect(`${folder}/insists`);
    return links(`/a;jsessionid=${fresh()}.node1`, `/b?t=1&amp;PHPSESSID=${fresh()}&amp;p=2#top`, `${folder}/insists`);
  });
  await crawl(t, site.url);
  t.strictSame(
    site.requested().map((target) => target.replace(/\(S.*\)/, '(S)')),
    ['/', '/(S)/insists', '/a', '/b?t=1&p=2', '/insists'],
  );
  t.equal(withoutSessionId('http://a.test/x?CFID=1&CFTOKEN=12345678&q=#f'), 'http://a.test/x?q=#f');
});

await t.test('any other parameter is one on evidence, and reaches no result', async (t) => {
  const sessions = {
    changes: () => [fresh()],
    vanishes: (cookie) => (cookie ? [] : [fresh(), 'seen=1']),
    'equals a cookie': (cookie, id = cookie?.slice(2) ?? fresh()) => [id, `v=${id}`],
  };
  for (const [name, session] of Object.entries(sessions)) {
    const site = await serve(t, (target) => (request, response) => {
      if (target === '/robots.txt') return response.writeHead(404).end();
      const [id, cookie] = session(request.headers.cookie);
      const hrefs = ['/a?x=1', '/b?x=2', '/story?zz=7'].map((href) =>
        id && !href.includes('zz') ? `${href}&zz=${id}` : href,
      );
      const html = `<title>${target}</title><p>A page with ${links(...hrefs)} in its text.`;
      return typed('text/html', html, cookie && { 'set-cookie': cookie })(request, response);
    });
    const result = await crawl(t, site.url, { config: 'markdown', read: ['documents'] });
    t.strictSame(pathsOf(result), ['/', '/a?x=1', '/b?x=2', '/story?zz=7'], name);
    t.notMatch(JSON.stringify(result.records), /[a-f\d]{32}/);
    t.equal(site.requested().length, 6, 'the first page is fetched three times');
  }
});

await t.test('a site that hands its id out by a redirect gets it, and no result does', async (t) => {
  const stories = ['a', 'b', 'c'].map((name) => `/story?sid=${md5(name).slice(8)}`);
  const site = await serve(t, (target) => {
    const [path, id] = target.split(/[?&]s=/);
    if (target === '/robots.txt') return undefined;
    if (target === '/random') return redirect(stories[site.log.length % 3]);
    if (stories.includes(target)) return `<title>${target}</title>`;
    if (!id) return redirect(`${path === '/' ? '/home' : path}?s=${fresh()}`);
    return `<title>${path}</title>${links(`/a?s=${id}`, `/b?s=${id}`, '/random')}`;
  });
  const paths = pathsOf(await crawl(t, site.url));
  t.strictSame(
    paths.filter((path) => !stories.includes(path)),
    ['/', '/a', '/b', '/home', '/random'],
  );
  t.equal(paths.length, 6, 'a random story keeps its id');
});

await t.test('ids that only look like one stay', async (t) => {
  const stories = [0, 1, 2, 3].map((n) => `/story?sid=${md5(`${n}`)}`);
  const commit = md5('commit');
  const site = await serve(t, (target) => {
    if (target === '/') return links(stories[0], '/random', `/tree?at=${commit}`, `/log?at=${commit}`);
    if (target === '/random') return links(stories[site.log.length % 4]);
    return stories.includes(target)
      ? links(stories[(stories.indexOf(target) + 1) % 4])
      : target.endsWith(commit)
        ? 'code'
        : undefined;
  });
  const result = await crawl(t, site.url, { config: 'checkErrors' });
  t.strictSame(
    [pathsOf(result), result.failures],
    [['/', `/log?at=${commit}`, '/random', ...stories, `/tree?at=${commit}`].sort(), []],
  );
});
