import t from 'tap';
import { crawl, pluginFile, tree } from '../../support/crawl.js';
import { answer, serve, typed } from '../../support/site.js';

const PAGES = 400;
/** By this request the spider holds many requests ahead. */
const CHANGE_AT = 250;

/** A flat site whose request number `CHANGE_AT` goes to `handler`. */
async function siteThatChanges(t, handler) {
  const pages = tree(PAGES, PAGES);
  const site = await serve(t, (target) => (site.log.length === CHANGE_AT ? handler : pages(target)));
  return site;
}

const crawlWith = (t, site, atOnce, overrides) =>
  crawl(t, site.url, { overrides: { 'site.threads.spiders.count': atOnce, 'site.sitemaps.use': false, ...overrides } });

for (const atOnce of [1, 4]) {
  for (const [status, headers, leastPauseMs] of [
    [429, { 'retry-after': '1' }, 1000],
    [500, { 'retry-after': '1' }, 1000],
    [429, {}, 50],
    [503, {}, 50],
  ]) {
    await t.test(
      `with ${atOnce} at once, nothing follows a ${status} ${JSON.stringify(headers)} too soon`,
      async (t) => {
        const site = await siteThatChanges(t, answer(status, headers));
        t.hasStrict(await crawlWith(t, site, atOnce), { visited: PAGES, requests: PAGES + 2 });
        const [refused, ...later] = site.log.slice(CHANGE_AT - 1);
        const early = later.filter(({ at }) => at < refused.at + leastPauseMs);
        // Responses that reach the spider before the refusal may each start one more.
        t.ok(early.length <= 2 * (atOnce - 1), `${early.length} were under way`);
      },
    );
  }
}

for (const [name, setCookie, expected] of [
  ['a new cookie', ['a=1', 'b=1'], 'a=1; b=1'],
  ['a changed cookie', 'a=2', 'a=2'],
  ['a removed cookie', 'a=1; Max-Age=0', undefined],
]) {
  await t.test(`${name} holds from the next request on`, async (t) => {
    const pages = tree(PAGES, PAGES);
    const site = await serve(t, (target) => {
      const count = site.log.length;
      const cookie = count < CHANGE_AT ? 'a=1' : count === CHANGE_AT ? setCookie : [];
      return pages(target) && typed('text/html', pages(target), { 'set-cookie': cookie });
    });
    t.hasStrict(await crawlWith(t, site, 1), { visited: PAGES, requests: PAGES + 1 });
    t.strictSame([...new Set(site.log.slice(CHANGE_AT).map(({ headers }) => headers.cookie))], [expected]);
  });
}

await t.test(
  "a user's throttle is told of each start and each response once, though requests are cancelled",
  async (t) => {
    const pages = tree(PAGES, PAGES);
    const rotating = (target) =>
      pages(target) && typed('text/html', pages(target), { 'set-cookie': `n=${site.log.length}` });
    const site = await serve(t, rotating);
    globalThis.throttled = { started: 0, finished: 0, most: 0 };
    const throttle = pluginFile(
      t,
      `{ name: 'three', config: { interval: 0 }, create: () => ({
      nextAt: () => (throttled.started - throttled.finished < 3 ? 0 : Infinity),
      started() { throttled.most = Math.max(throttled.most, ++throttled.started - throttled.finished); },
      finished() { throttled.finished++; },
    }) }`,
    );
    const overrides = { 'site.throttle.provider': throttle };
    t.hasStrict(await crawlWith(t, site, 8, overrides), { visited: PAGES });
    t.strictSame(globalThis.throttled, { started: site.log.length, finished: site.log.length, most: 3 });
  },
);

await t.test('a site that is done leaves its share of the spiders to the others', async (t) => {
  const other = await serve(t, { '/logo.png': answer(200) }, { address: '127.0.0.2' });
  let [open, mostAtTheEnd] = [0, 0];
  const slow = (request, response) => {
    open++;
    if (site.log.length > 10) mostAtTheEnd = Math.max(mostAtTheEnd, open);
    setTimeout(() => {
      open--;
      answer(204)(request, response);
    }, 300);
  };
  const pages = tree(13, 13);
  const home = `<img src="${other.url}logo.png">${pages('/')}`;
  const site = await serve(t, (target) => (target === '/' ? home : pages(target) && slow));
  await crawl(t, site.url, { overrides: { 'jspider.threads.spiders.count': 2, 'site.assets': true } });
  t.strictSame([other.requested(), mostAtTheEnd], [['/logo.png'], 2]);
});
