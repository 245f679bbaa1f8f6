import t from 'tap';
import { servePosts } from '../../support/posts.js';
import { answer, folder, links } from '../../support/site.js';
import { scrape } from './scrape.js';

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const postBack = (target, argument, label) =>
  `<a href="javascript:__doPostBack(&#39;${target}&#39;,&#39;${argument}&#39;)">${label}</a>`;

/** As ASP.NET: the page's number is only in a view state, which is new with each answer and good for one `epoch`. */
function webForm(state, pager, turn) {
  const states = new Map();
  return ({ method, form }) => {
    const known = states.get(form.get('__VIEWSTATE'));
    if (method === 'POST' && (known?.epoch !== state.epoch || form.has('search'))) return answer(400);
    const page = method === 'POST' ? Math.min(state.pages, turn(form, known.page)) : 1;
    if (page === state.failing) return answer(500);
    const token = `/wE+${states.size}=`;
    states.set(token, { page, epoch: state.epoch });
    return `<title>List</title><form method=post action="./list.aspx"><p>Answer ${states.size}
      <input type=hidden name=__VIEWSTATE value="${token}"><input type=hidden name=__EVENTVALIDATION value="${token}">
      <input type=submit name=search><table id=grid><tr><th>Name<th>Page<tr><td>${state.epoch}<td>${page}
      <tr class=pager><td colspan=2>${pager(page)}</table></form><form method=post action=/unnamed></form>`;
  };
}

const pagesOf = ({ items }) => items.map(({ Name, Page }) => `${Name}${Page}`);

await t.test('a Next button that is always there: whole, and whole again after each refresh', async (t) => {
  const state = { epoch: 'a', pages: 12 };
  const site = await servePosts(
    t,
    webForm(
      state,
      () => '<input type=submit name=next>',
      (_, page) => page + 1,
    ),
  );
  const outDir = folder(t);
  const run = () => scrape(t, `${site.url}list.aspx`, { table: '#grid', follow: '[name=next]' }, { outDir });
  t.strictSame(
    pagesOf(await run()),
    upTo(12).map((page) => `a${page}`),
  );
  t.equal(site.asked.length, 13);

  Object.assign(state, { epoch: 'b', failing: 4 });
  const broken = await run();
  t.strictSame(
    pagesOf(broken),
    upTo(12).map((page) => `${page < 4 ? 'b' : 'a'}${page}`),
  );
  t.match(broken.errors, [/incomplete.*HTTP 500/s]);

  Object.assign(state, { epoch: 'c', failing: undefined, pages: 11 });
  const shorter = await run();
  t.strictSame([pagesOf(shorter), shorter.errors], [upTo(11).map((page) => `c${page}`), []]);

  state.pages = 2;
  t.match((await run()).errors, [/jspider\.refresh\.loss\.max/], 'a true loss is still one');
});

await t.test('numbered postback links ask for each page once, also across a stop', async (t) => {
  const pager = (page) =>
    upTo(9)
      .filter((other) => other !== page && Math.abs(other - page) < 4)
      .map((other) => postBack('ctl00$grid', `Page$${other}`, other))
      .join(' ') + postBack('ctl00$grid', 'Delete$0', 'Remove');
  const turn = (form) =>
    form.get('__EVENTTARGET') === 'ctl00$grid' ? Number(form.get('__EVENTARGUMENT').slice(5)) : 0;
  const site = await servePosts(t, webForm({ epoch: 'a', pages: 9 }, pager, turn));
  const [outDir, stop] = [folder(t), new AbortController()];
  const run = (options) =>
    scrape(t, `${site.url}list.aspx`, { table: '#grid', follow: '.pager a' }, { outDir, ...options });
  const listen = (events) => events.on('ResourceParsed', ({ resource }) => resource.depth === 3 && stop.abort());
  await run({ listen, signal: stop.signal });
  t.ok(site.asked.length < 9, 'it has stopped on the way');
  const resumed = await run();
  t.strictSame(
    pagesOf(resumed),
    upTo(9).map((page) => `a${page}`),
  );
  t.ok(site.asked.length <= 10, 'at most the one under way is sent again');
  t.match(resumed.log, /changes data, which is not clicked: "Remove"/);
});

await t.test('other ways to page by a form', async (t) => {
  const session = { again: 1, redirected: 1 };
  const hidden = (name, value) => `<input type=hidden name=${name} value=${value}>`;
  const list = (name, page, form) => `<li>${name} ${page}</li>${form}`;
  const relative = webForm(
    { epoch: 'relative ', pages: 4 },
    (page) =>
      `<li>relative ${page}</li><span class=go>${postBack('back', '', '<')}</span><span class=go>${postBack('on', '', '>')}</span>`,
    (form, page) => (form.get('__EVENTTARGET') === 'on' ? page + 1 : Math.max(1, page - 1)),
  );
  const site = await servePosts(t, (request) => {
    const { method, url, form } = request;
    const name = url.pathname.slice(1);
    if (name === '')
      return `<nav>${links('/get', '/numbers', '/again', '/redirected', '/list.aspx')}<a href="javascript:more()">more</a></nav>`;
    if (name === 'list.aspx') return relative(request);
    if (name === 'get') {
      const page = Number(url.searchParams.get('page') ?? 1);
      const next = `<form class=go>${hidden('page', page + 1)}</form>`;
      return page > 4 ? `Nothing on page ${page}${next}` : list(name, page, next);
    }
    if (name === 'numbers') {
      const buttons = upTo(4).map((page) => `<button class=go name=page value=${page}>${page}</button>`);
      return list(
        name,
        form.get('page') ?? 1,
        `<form method=post>${hidden('csrf', site.asked.length)}${buttons}</form>`,
      );
    }
    if (method === 'POST') session[name]++;
    if (method === 'POST' && name === 'redirected') return answer(302, { location: '/redirected' });
    return list(
      name,
      session[name],
      `<form class=go method=post><button ${session[name] === 4 ? 'disabled' : ''}>next`,
    );
  });
  const { items, log, errors } = await scrape(t, site.url, {
    item: 'li',
    'field.text.required': true,
    follow: 'nav a, .go',
  });
  const names = ['again', 'get', 'numbers', 'redirected', 'relative'];
  t.strictSame(
    items.map(({ text }) => text).sort(),
    names.flatMap((name) => upTo(4).map((page) => `${name} ${page}`)),
  );
  t.ok(site.asked.length < 40, `${site.asked.length} requests`);
  t.match(errors.join(), /only a script can follow .*: "javascript:more\(\)"/);
  t.notMatch(log + errors, 'sends no form');
});
