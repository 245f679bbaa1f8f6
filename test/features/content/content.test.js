import { readdirSync } from 'node:fs';
import t from 'tap';
import { jspider } from '../../support/cli.js';
import { crawl, pluginFile } from '../../support/crawl.js';
import { folder, links, redirect, serve, typed } from '../../support/site.js';

const NAMES = 'ash beech cedar elm fir hazel larch maple oak pine rowan yew'.split(' ');
const NOINDEX = '<meta name="robots" content="noindex">';
const textOf = (name) =>
  `The ${name} is a tree of the old woods, and this paragraph tells where the ${name} grows best and why.`;

function framed(title, main, head = '') {
  const menu =
    '<div class="top"><a href="/">Arboretum</a> <a href="/login">Log in</a> Trees for every garden, since 1890</div>';
  return `<title>${title} - Arboretum</title>${head}${menu}<div class="main"><h1>${title}</h1>${main}</div>`;
}

/** A wiki whose articles each have views, a feed, real subpages and an attachment. */
function wiki(state = {}) {
  const article = (name) =>
    `<p>${textOf(name)}</p><p>${state.edits?.[name] ?? 'It is hardy.'}</p>${state.noise?.() ?? ''}`;
  const tools = (name) =>
    `<nav>${links(...['?action=edit', '?action=history', '/print', '/specs', '/history', '/feed', '?page=2'].map((end) => `/tree/${name}${end}`), `/files/${name}.zip`, `/short/${name}`)}</nav>`;
  const item = (name) =>
    `<article><h2><a href="/tree/${name}">${name}</a></h2><p>5 May 2020</p><p>${textOf(name).slice(0, 70)}…</p></article>`;
  const views = {
    '': (name) =>
      framed(name, article(name), `<link rel="alternate" type="application/json" href="/api/${name}">`) + tools(name),
    '?action=edit': (name) =>
      framed(`Editing ${name}`, `<form><textarea>${textOf(name)}</textarea><button>Save</button></form>`),
    '?action=history': (name) =>
      framed(`${name}: revisions`, `<ul><li>2020-05-05 10:0${name.length} by ana</ul>`, NOINDEX),
    '/print': (name) => `<title>${name}</title><h1>${name}</h1>${article(name)}<p>Printed from Arboretum`,
    '/specs': (name) =>
      framed(`${name}: figures`, `<table><tr><th>Height<td>${NAMES.indexOf(name) + 11} m</table>`, NOINDEX),
    '/history': (name) => framed(`History of the ${name}`, `<p>Romans planted ${name}.</p>`),
    '/feed': () => typed('application/rss+xml', '<rss/>'),
    '?page=2': (name) =>
      framed(name, `<p>Thanks, ${name}!</p>`, `${NOINDEX}<link rel="canonical" href="/tree/${name}">`),
  };
  const pages = {
    '/': framed(
      'Trees',
      NAMES.map(item).join('') +
        links('/tag/old', '/tag/told', '/prices', '/join', '/fresh', '/search', '/old/oak', '/wrong'),
    ),
    '/tag/old': framed('Old trees', NAMES.slice(0, 3).map(item).join('')),
    '/tag/told': framed(
      'Told trees',
      `<p>These are the trees of which tales are told.</p>${NAMES.slice(0, 3).map(item).join('')}`,
    ),
    '/prices': framed(
      'Prices',
      NAMES.map((name, at) => `<li><a href="/tree/${name}">${name}</a> £${at + 40}`).join(''),
    ),
    '/join': framed(
      'Join',
      `<p>${textOf('member')}</p><noscript><p>${textOf('guest')}</p></noscript><form><input type="password"></form>`,
    ),
    '/fresh': framed('Fresh', '<p>Just edited.</p>', NOINDEX),
    '/login': framed('Log in', '<form><label>Name <input name="n"></label><input type="PASSWORD"></form>'),
    '/search': framed('Search', '<form><input name="q"><button>Go</button></form>'),
    '/old/oak': framed('oak', `${article('oak')}<p>Archived`, '<link rel="canonical" href="/tree/oak">'),
    '/wrong': framed('Wrong', '<p>Names the home page.</p>', '<link rel="canonical" href="/">'),
  };
  return (target) => {
    const [, name, view] = /^\/tree\/([a-z]+)(.*)/.exec(target) ?? [];
    if (target.startsWith('/files/')) return typed('application/zip', 'PK');
    if (target.startsWith('/short/')) return redirect(target.replace('short', 'tree'));
    return name ? views[view]?.(name) : pages[target];
  };
}

const CONTENT = [
  ...['/', '/tag/told', '/prices', '/join', '/fresh', '/wrong'],
  ...NAMES.flatMap((name) => ['', '/specs', '/history', '?page=2'].map((end) => `/tree/${name}${end}`)),
].sort();

async function markdown(t, site, outDir, overrides) {
  site.log.length = 0;
  const result = await crawl(t, site.url, { config: 'markdown', outDir, overrides, read: ['documents'] });
  return { ...result, paths: result.records.documents.map(({ url }) => url.slice(site.origin.length)).sort() };
}

async function changes(outDir, ...args) {
  const { stdout } = await jspider(['diff', '--json', '--out', outDir, ...args]);
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => new URL(JSON.parse(line).url).pathname);
}

await t.test('markdown keeps every content page and no other, and soon stops asking for the others', async (t) => {
  const site = await serve(t, wiki());
  const outDir = folder(t);
  const all = await markdown(t, site, outDir, { 'plugin.markdown.pages': 'all' });
  t.equal(all.paths.length, CONTENT.length + NAMES.length * 3 + 4, 'pages=all keeps everything');

  let asked;
  for (const run of ['after pages=all', 'once more']) {
    const { paths, errors, resources, leftOut } = await markdown(t, site, outDir);
    t.strictSame([paths, errors], [CONTENT, []], run);
    for (const kind of ['edit', 'action=history', 'print', 'feed', '.zip', 'short']) {
      const count = site.requested().filter((target) => target.includes(kind)).length;
      t.ok(count <= 5, `${count} of ${kind}`);
    }
    t.notOk(site.requested().some((target) => target.startsWith('/api')));
    t.strictSame(
      ['/tag/old', '/login', '/search', '/old/oak'].map((path) => resources[path].leftOut),
      [
        'a list that only repeats other pages',
        "one of the site's forms or tools",
        "one of the site's forms or tools",
        'a copy of its canonical page',
      ],
    );
    t.match(
      leftOut.find(({ reason }) => reason.startsWith('a list')),
      { count: 1 },
    );
    if (asked) t.strictSame(site.requested(), asked, 'a refresh asks for the same samples');
    else t.strictSame(await changes(outDir), []);
    asked = site.requested();
  }
  t.equal(readdirSync(outDir, { recursive: true }).filter((name) => name.endsWith('.md')).length, CONTENT.length);
  t.match((await jspider(['why', '/tag/old', '--out', outDir])).stdout, 'no content page: a list that only repeats');
});

await t.test('a starting point is kept, and another reader gets every page', async (t) => {
  const site = await serve(t, wiki());
  const plugins = [pluginFile(t, "{ name: 'all', think: (page) => page.emit('all', {}) }")];
  const { records, resources } = await crawl(t, `${site.url}tag/old`, {
    config: 'markdown',
    plugins,
    read: ['documents', 'all'],
  });
  t.equal(resources['/tag/old'].leftOut, undefined);
  t.strictSame([records.documents.length, records.all.length], [CONTENT.length, CONTENT.length + NAMES.length * 3 + 4]);
});

await t.test('noise in the content is no change, and an edit beside it is one', async (t) => {
  let requests = 0;
  const state = {
    noise: () =>
      `<p>Read ${++requests} times</p><blockquote class="tip">${NAMES[requests % 11]} ${'x'.repeat(requests)}</blockquote>`,
  };
  const routes = wiki(state);
  const site = await serve(t, (target) =>
    target === '/'
      ? framed('Trees', links(...NAMES.map((name) => `/tree/${name}`)))
      : /^\/tree\/\w+$/.test(target)
        ? routes(target)
        : undefined,
  );
  const outDir = folder(t);
  await markdown(t, site, outDir);
  state.edits = { oak: 'It is tender.' };
  await markdown(t, site, outDir);
  t.strictSame(await changes(outDir), ['/tree/oak']);
  t.equal((await changes(outDir, '--all')).length, NAMES.length);
  t.ok(site.requested().filter((target) => /^\/tree\/\w+$/.test(target)).length <= NAMES.length + 4);
});

await t.test('filters that multiply and days that are empty are few, come last and are not kept', async (t) => {
  const FILTERS = {
    leaf: 'broad narrow lobed oval'.split(' '),
    soil: 'clay sand peat'.split(' '),
    use: 'shade fruit hedge timber wind'.split(' '),
  };
  const shop = (query) => {
    const fits = (n) =>
      Object.entries(FILTERS).every(
        ([name, values]) => !query.has(name) || query.getAll(name).includes(values[n % values.length]),
      );
    const [found, page] = [[...Array(40).keys()].filter(fits), Number(query.get('page') ?? 1)];
    query.delete('page');
    const more = (name, value) => `<a href="?${new URLSearchParams([...query, [name, value]])}">${value}</a>`;
    const filters = Object.entries(FILTERS).flatMap(([name, values]) =>
      values.map((value) => (query.has(name, value) ? value : more(name, value))),
    );
    const items = found
      .slice(page * 8 - 8, page * 8)
      .map((n) => `<li><a href="/plant/${n}">${NAMES[n % 12]} ${NAMES[n % 7]}</a>`);
    return framed(
      'Shop',
      `<p>${filters.join(' ')}<p>${found.length} found<ul>${items.join('')}</ul>${found.length > page * 8 ? more('page', page + 1) : ''}`,
    );
  };
  const site = await serve(t, (target) => {
    const { pathname, searchParams } = new URL(target, 'http://site.test');
    const n = Number(/\d+/.exec(pathname)?.[0]);
    if (pathname === '/shop') return shop(searchParams);
    if (pathname.startsWith('/plant')) return framed(`${NAMES[n % 12]} ${NAMES[n % 7]}`, `<p>${textOf(`plant ${n}`)}`);
    if (pathname.startsWith('/day'))
      return framed(`Day ${n}`, `<p>${n === 3 ? textOf('fair') : 'Nothing is on.'}</p>${links(`/day/${n + 1}`)}`);
    return target === '/' ? framed('Trees', links('/shop', '/day/1')) : undefined;
  });
  const { paths, errors } = await markdown(t, site, folder(t));
  const count = (list, start) => list.filter((path) => path.startsWith(start)).length;
  t.strictSame(
    [errors, count(paths, '/plant'), paths.filter((path) => path.startsWith('/day'))],
    [[], 40, ['/day/1', '/day/3']],
  );
  t.ok(count(site.requested(), '/shop') < 300, `${count(site.requested(), '/shop')} requests`);
  t.ok(count(paths, '/shop') < 30, `${count(paths, '/shop')} kept`);
  t.ok(
    site.log.findLastIndex(({ target }) => target.startsWith('/plant')) < 250,
    'the plants do not wait for the filters',
  );
});

await t.test('a kind of view that alone leads to pages is fetched in full', async (t) => {
  const site = await serve(t, (target) => {
    const [, kind, name] = /^\/(tree|note)\/([a-z]+)/.exec(target) ?? [];
    if (target === '/') return framed('Trees', links(...NAMES.map((each) => `/tree/${each}`)));
    if (target.endsWith('backlinks')) return framed(`Links to ${name}`, links(`/note/memo${name}`), NOINDEX);
    return name && framed(name, `<p>${textOf(name)}</p>${kind === 'tree' ? links('?do=backlinks') : ''}`);
  });
  const { paths } = await markdown(t, site, folder(t));
  t.strictSame(paths, ['/', ...NAMES.map((name) => `/note/memo${name}`), ...NAMES.map((name) => `/tree/${name}`)]);
});

await t.test('a folder that is named like a view makes no views of the pages in it', async (t) => {
  const site = await serve(t, (target) => {
    const [, isUse, name] = /^\/source\/(uses\/)?([a-z]+)\.html$/.exec(target) ?? [];
    if (target === '/') return framed('Trees', links(...NAMES.map((each) => `/source/${each}.html`)));
    if (isUse) return framed(`Uses of ${name}`, '<p>None is known.</p>');
    return name && framed(name, `<p>${textOf(name)}</p>${links(`uses/${name}.html`)}`);
  });
  const { paths } = await markdown(t, site, folder(t));
  t.equal(paths.filter((path) => path.includes('/uses/')).length, NAMES.length);
});
