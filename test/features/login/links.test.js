import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { folder, links, redirect, serve, typed } from '../../support/site.js';
import { html, serveApp } from './app.js';

t.jobs = 4;
const listed = (text) => text.trim().split(/\s+/);
const BEARER = { 'site.header.Authorization': 'Bearer abc' };
const a = (href, label, more = '') => `<a href="${href}" ${more}>${label}</a>`;
const rows = (row) => [11, 12, 13].map((id, at) => row(id, ['Red kettle', 'Garden hose', 'Lamp'][at])).join('');
const hrefsIn = (page) => [...new Set([...page.matchAll(/<a href="([^"#]+)/g)].map(([, href]) => href))];

/** Serves each page under a path of its own, and answers any other address. */
async function crawlPages(t, pages, overrides = BEARER) {
  const paths = pages.map((_, index) => `/case${index}`);
  const site = await serve(t, (target) => {
    if (target === '/robots.txt') return undefined;
    return html(target === '/' ? links(...paths) : (pages[paths.indexOf(target)] ?? `<p>${target}`));
  });
  const result = await crawl(t, site.url, { overrides: { 'site.traps.judge': false, ...overrides } });
  return { ...result, asked: site.requested() };
}

const ACTING = {
  'nonce or CSRF token': [
    a('/c.php?c=5&_wpnonce=3fa81c07de', 'Hyväksy') + a('/c?sesskey=Ab3dEf9hIj', 'x y z'),
    `<form method="post"><input type="hidden" name="k" value="9f8e7d6c5b4a"></form>${a('/h?n=5&k=9f8e7d6c5b4a', 'Tee se')}`,
    `<meta name="csrf-token" content="0b9c3c1e-54d1-4c5e-9d0a-7e2f6b1a8c44">${a('/m/5/0b9c3c1e-54d1-4c5e-9d0a-7e2f6b1a8c44', 'Tee')}`,
    `<script>var app = { csrfToken: "Qm9vN2xY8aZk" }</script>${a('/s?z=Qm9vN2xY8aZk', 'Tee')}`,
    `<input type="hidden" name="5d41402abc4b2a76b9719d911017c592" value="1">${a('/j?5d41402abc4b2a76b9719d911017c592=1', 'Tee')}`,
    rows((id, name) => a(`/r?n=${id}&z=7c4a8d09ca3762af`, `Tee se heti: ${name}`)),
    a('/own?n=5&t=9f86d081884c7d65', 'Tee'),
    a('/k?z=e10adc3949ba59ab', 'Tee'),
  ],
  confirmation: [
    a('/q?x=1', 'Tee', `onclick="return confirm('?')"`) + a('/q?x=1', 'A plain link beside it'),
    a('/q?x=2', 'Tee', 'data-confirm="?"') + a('/q3', 'Tee', 'hx-confirm="?"') + a('/q4', 'Tee', 'data-turbo-confirm'),
    `${a('/q?x=5', 'Tee', 'class="b risky"')}<script>$('a.risky').on('click', function () { return confirm('?') })</script>`,
    `${a('/q?x=6', 'Tee', 'class="r"')}<script>document.querySelectorAll('.r').forEach((l) => l.addEventListener('click', (e) => { if (!confirm('?')) e.preventDefault() }))</script>`,
    `${a('/q?x=7', 'Tee', 'onclick="return sure()"')}<script>function sure() { return window.confirm('?') }</script>`,
    `${a('/q?x=8', 'Tee', 'class="r"')}<script>$(document).on('click', '.r', function () { return confirm('?') })</script>`,
    `${a('/q?x=9', 'Tee', 'class="r"')}<script>document.addEventListener('click', (e) => { if (e.target.closest('.r') && !confirm('?')) e.preventDefault() })</script>`,
    `${a('/q?x=10', 'Tee', 'class="r"')}<script>function ask() { return confirm('?') }\nfor (const l of document.getElementsByClassName('r')) l.onclick = ask;</script>`,
  ],
  method: [
    a('/m/1', 'Tee', 'data-method="post"') + a('/m/2', 'Tee', 'data-turbo-method="DELETE" data-confirm="?"'),
    a('/m/3', 'Tee', 'hx-delete="/m/3"') + a('/m/4?_method=PUT', 'Tee'),
  ],
  'label or icon': [
    [
      'Approve',
      'Spam',
      'Mark as read',
      'Add to cart',
      'Move up',
      'Follow',
      'Löschen',
      '削除する',
      'Remove Red kettle',
      '🗑️',
      '×',
    ]
      .map((label, index) => a(`/l?x=${index}`, label))
      .join(''),
    a('/bye', '<i></i> Sign out') + a('/l1', 'Close my account') + a('/l2', '', 'aria-label="Delete"'),
    [
      '<img src="/i.png" alt="Delete">',
      '<img src="/b_drop.png">',
      '<i class="fa fa-trash-o"></i>',
      '<span class="bi bi-x-lg"></span>',
      '<svg><title>Archive</title></svg>',
      '<svg><use href="/sprite.svg#icon-bin"/></svg>',
      '<i class="material-icons">delete_forever</i>',
    ]
      .map((icon, index) => a(`/i?x=${index}`, icon))
      .join(''),
    a('/kori/tyhjenna', 'Tyhjennä', 'class="btn btn-outline-danger"') + a('/s1', 'Viestit', 'role="switch"'),
    a('/tili/status/4', 'Active') + a('/tili/state/5', 'Käytössä', 'class="badge"'),
    a('/suosikki?tuote=tee&return=/tuotteet', 'Suosikiksi') + a('/lasku/7/maksa', 'Maksa', 'rel="nofollow"'),
    `<div class="btn-group">${a('/juttu/5/pois', 'Poista')}${a('/juttu/5/julkaise', 'Julkaise')}</div>`,
    `<html lang="de">${a('/termin/zusagen', 'Termin zusagen')}`,
    `<html lang="fr-CA">${a('/alertes/couper', 'Couper les alertes')}`,
    `<html lang="fi">${a('/uutiskirje/peruuta', 'Peruuta uutiskirje')}`,
  ],
  'repeated for each record': [
    rows((id) => a(`/tilaus/${id}/hyvaksy`, 'Hyväksy')),
    rows((id) => a(`/t.php?id=${id}&tila=2`, '承認')),
    rows((id, name) => a(`/lasku/${id}/hylkaa`, `Hylkää ${name}`)),
    rows((id) => a(`/kytkin.php?id=${id}&tila=${id % 2}`, id % 2 ? 'Päälle' : 'Kiinni')),
    rows((id, name) => a(`/u.php?do=esta&id=${id}`, `Estä ${name}`)),
    rows((id) => a(`/t.php?ylos=${id}`, '▲')),
    rows((id) => a(`/zatwierdz/${id}`, 'Zatwierdź')),
    ['ann', 'bob'].map((name) => a(`/kayttaja/${name}/esta`, 'Estä')).join(''),
  ],
  'address is a command': [
    listed(`
      /logout /accounts/logout/ /users/sign_out /Account/LogOff /logout.php /log-out.html /j_logout.do /user/logout;x=1
      /doku.php?id=a&do=logout /index.php?title=Special:UserLogout /?logout /?logout=1 /ucp.php?mode=logout
      /index.php?r=site/logout /index.php?task=user.logout /abmelden /d%C3%A9connexion /doku.php?do=edit /w?veaction=edit
      /items/5/edit /items/delete/5 /repo/_delete/main/a.md /editpage.action?id=1 /delete_widget.php?id=1
      /post.php?action=trash /?delete=5 /cart/remove-item/3 /x?op=deleteWidget /DeleteUser/3 /log%6Fut /x?do=%65dit
      /users/bob/follow /cart/clear /mail/5/archive /jobs/5/cancel /vote.php?id=5 /post-new.php /account/delete /o.php?op=hyvaksy&id=5`)
      .map((href, index) => a(href, `Tee${index}`))
      .join(''),
  ],
};

t.test('a link that acts is left alone, and the reason gives the evidence', async (t) => {
  const overrides = { 'site.header.Cookie': 'theme=dark; x=e10adc3949ba59ab' };
  const { asked, resources } = await crawlPages(t, Object.values(ACTING).flat(), overrides);
  const wrong = Object.entries(ACTING).flatMap(([evidence, pages]) =>
    hrefsIn(pages.join('')).flatMap((href) => {
      const { state, cause, reason } = resources[href];
      const isRight = state === 'FETCH_IGNORED' && cause === 'action' && reason.includes(evidence);
      return isRight && !asked.includes(href) && reason.endsWith('(site.login.follow)') ? [] : `${href}: ${reason}`;
    }),
  );
  t.strictSame(wrong, []);
});

const COMMIT = '2fd4e1c67a2d28fced849ee1bb76e7391b93eb12';
const UUID = '6fa459ea-ee8a-3ca4-894e-db77e160355e';
const HARMLESS = [
  `<table><thead><tr>${rows((id) => `<th>${a(`/case0?o=${id}`, '', 'title="Toggle sorting"')}`)}</table>`,
  Object.entries({
    '/docs/sql/delete.html': 'The DELETE statement',
    '/docs/sql/update.html': 'UPDATE',
    '/wiki/Vote': 'Vote',
    '/city/del-rio': 'Del Rio',
    '/watch/5': 'Autumn leaves',
    '/sql/delete': 'The DELETE statement',
    '/docs/edit/images': 'Working with images',
    '/wiki/Trash': 'Trash collection days',
    '/airports/DEL': 'Delhi',
    '/blog/edit-distance': 'Edit distance',
    '/docs/delete-a-branch': 'Delete a branch',
    '/how-to-log-out-safely': 'How to log out safely',
    '/archive': 'Archive',
    '/archive/2024/05': 'May 2024',
    '/films/5': 'Star Wars',
    '/film.php?id=6': 'Follow the money',
    '/mail?folder=spam': 'Spam (3)',
    '/api/array#remove': 'remove',
    '/api/list/remove': '<code>remove</code>',
    '/edit.php?post_type=page': 'All pages',
    '/search?q=delete': 'Results',
    '/doku.php?id=wiki:edit': 'On editing',
    '/list?page=2': 'Next',
    '/list?page=3': '3',
    '/list?sort=1&order=asc': '▲',
    '/list?sort=2&order=asc': '▲',
    '/list?pageToken=CiAKGjBp2Nd3Zx9': 'More',
    '/editorial': '<i class="fa fa-edit"></i> Editorial',
  })
    .map(([href, label]) => a(href, label))
    .join(''),
  rows(
    (id) => a(`/o.php?action=view&id=${id}`, 'View') + a(`/o/${id}/details`, 'Details') + a(`/o/${id}/notes`, 'Notes'),
  ),
  rows((id) => a(`/tilaus/${id}`, 'Katso')),
  rows((id) => a(`/ficha/visualizar/${id}`, 'Visualizar') + a(`/talk/${id}/transcript`, 'Transcript')),
  ['remove.sh', 'delete.html', 'purge/'].map((name) => a(`/files/${name}`, name)).join(''),
  a('/account/security', 'Account security', 'class="btn"') + a('/shop/5', 'Read more', 'class="btn btn-danger"'),
  `<html lang="de">${a('/verein/veranstaltungen', 'Unsere Veranstaltungen')}${a('/plan/ansehen', 'Plan ansehen')}`,
  rows((id) => a(`/tilaus.php?id=${id}`, '<i class="fa fa-eye"></i>')),
  rows((id, name) => a(`/index.php?action=tuote&id=${id}`, name)),
  rows((id, name) => a(`/n.php?x=${id}&cat=2`, name) + a(`/n.php?x=${id}&cat=2`, 'Lue lisää')),
  rows((id, name) => a(`/archive/${id}`, name)),
  rows((id, name) => a(`/posts/${id}`, name) + a(`/posts/${id}`, 'Destroy', 'data-method="delete" data-confirm="?"')),
  `<input type="hidden" name="at" value="${COMMIT}">${rows((id, name) => a(`/blob?f=${id}&at=${COMMIT}`, name))}`,
  `<input type="hidden" name="team" value="${UUID}">${rows((id, name) => a(`/task?n=${id}&team=${UUID}`, name))}`,
  rows((id, name) => a(`/files/${id}.pdf?token=a1b2c3d4e5f6&v=9f8e7d6c`, name)),
  `${a('/about', 'About', 'class="nav"')}<script>$('.nav').click(track); $('.r').click(() => confirm('?'))</script>`,
];

t.test('pages that only hold such words or values are crawled', async (t) => {
  const assets = ['/icons/edit.png', '/js/edit/main.js?v=9f8e7d6c5b', '/thumb?id=5&token=a1b2c3d4e5f6'];
  const { asked, resources } = await crawlPages(t, [...HARMLESS, assets.map((src) => `<img src="${src}">`).join('')]);
  const lost = [...hrefsIn(HARMLESS.join('')), ...assets].filter((href) => !asked.includes(href));
  t.strictSame(
    lost.map((href) => `${href}: ${resources[href].reason}`),
    [],
  );
});

t.test('any credential turns the guard on, and site.login.follow takes URLs back in', async (t) => {
  const basic = { 'site.auth.user': 'ann', 'site.auth.password': 'secret' };
  for (const [overrides, expected, user = ''] of [
    [{}, '/ /a /logout /x?n=1'],
    [{ 'site.header.Accept-Language': 'fi', 'site.login.follow': 'none' }, '/ /a /logout /x?n=1'],
    [{ 'site.nofollow.links': true }, '/ /logout /x?n=1'],
    [{ 'site.header.X-Api-Key': 'k' }, '/ /a'],
    [{}, '/ /a', 'ann:secret@'],
    [basic, '/ /a'],
    [{ ...basic, 'site.login.follow': '/x|/logout' }, '/ /a /logout /x?n=1'],
  ]) {
    const site = await serve(t, { '/': a('/a', 'a', 'rel="nofollow"') + a('/x?n=1', 'Delete') + links('/logout') });
    await crawl(t, site.url.replace('//', `//${user}`), { overrides });
    t.strictSame(site.requested(), listed(expected), JSON.stringify(overrides) + user);
  }
});

t.test('a sitemap vouches for a page, a redirect for none, and a refresh decides alike', async (t) => {
  const home = `${a('/topics/delete', 'Delete')}${a('/x?n=1', 'Tee', 'data-confirm')}${a('/list', 'Reset all')}
    ${a('/sql/delete', 'The DELETE statement')}${links('/hop', '/later')}<link rel="prefetch" href="/x?n=1">`;
  const site = await serve(t, {
    '/': (request, response) =>
      request.headers['if-none-match'] ? response.writeHead(304).end() : html(home, { etag: '"1"' })(request, response),
    '/hop': redirect('/c?n=1&_csrf=a1b2c3d4'),
    '/sql/delete': redirect('/sql/delete/'),
    '/later': `${a('/x?n=1', 'Plain')}${a('/list', 'The list')}<meta http-equiv="refresh" content="0; url=/items/5/approve">`,
  });
  site.routes['/robots.txt'] = typed('text/plain', `Sitemap: ${site.url}map.xml`);
  site.routes['/map.xml'] = typed('text/xml', `<urlset><url><loc>${site.url}topics/delete</loc></url></urlset>`);
  const options = { outDir: folder(t), overrides: { ...BEARER, 'site.sitemaps.use': true } };
  for (const run of ['first', 'refresh']) {
    const { resources } = await crawl(t, site.url, options);
    const where = (test) => Object.keys(resources).filter((path) => test(resources[path]));
    t.strictSame(
      where(({ cause }) => cause === 'action').sort(),
      ['/c?n=1&_csrf=a1b2c3d4', '/items/5/approve', '/x?n=1'],
      run,
    );
    t.strictSame(
      where(({ status }) => status !== null).sort(),
      listed('/ /hop /later /list /map.xml /sql/delete /sql/delete/ /topics/delete'),
    );
  }
});

for (const config of ['default', 'checkErrors']) {
  t.test(`logged in, ${config} asks for no link that acts`, async (t) => {
    const sister = await serve(t, () => '');
    const home = `${links('/logout', '/p0?do=edit', '/docs/delete', `${sister.origin}/logout`)}
      <a href="/bye"><i></i> Sign out</a> <a href="/x1" title="Delete"><img src="/edit.png"></a>
      <a title="a > b" rel="external NoFollow" href="/x2">x</a> <a rel="nofollow" href="/p0">also linked plainly</a>
      <a href="/api#remove">remove</a> <a rel="nofollow" href="${sister.origin}/fine">x</a> <img src="/items/1/delete">
      <a href="${sister.origin}/x?n=1" data-confirm="?">x</a>`;
    const app = await serveApp(t, { pages: 1, home, more: { '/hop': redirect('/logout') } });
    const { resources, records, logged } = await crawl(t, app.url, {
      read: ['findings'],
      config,
      overrides: { ...app.login, 'site.login.follow': '/docs/' },
    });
    const asked = [...new Set(app.requested())].filter((target) => !target.includes('jspider'));
    t.strictSame(asked, listed('/ /api /docs/delete /edit.png /hop /login /p0 /session'));
    t.strictSame(sister.requested(), config === 'default' ? [] : ['/fine']);
    t.match(resources['/hop'], { redirectTo: `${app.origin}/logout` });
    t.match(resources['/x1'], { cause: 'action' });
    t.strictSame(
      records.findings.filter(({ url, verdict }) => verdict === 'unverifiable' && !url.includes('jspider-probe')),
      [],
    );
    t.match(logged.join(), /links were left alone.*\/x1.*site\.login\.follow/s);
    t.match(resources['/x2'], { cause: 'nofollow' });
  });
}
