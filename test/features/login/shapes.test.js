import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { redirect, serve } from '../../support/site.js';
import { html } from './app.js';

const overrides = { 'site.header.Authorization': 'Bearer abc', 'site.traps.judge': false };
const link =
  (kind) =>
  (href, label, more = '') =>
    `<a href="${href}" data-is="${kind}" ${more}>${label}</a> `;
const [act, page] = [link('act'), link('page')];
const hrefs = (text, kind) =>
  [...text.matchAll(new RegExp(`href="([^"]+)" data-is="${kind}"`, 'g'))].map(([, href]) => href);
const icon = (name) => `<i class="${name}"></i>`;
const each = (row) => [21, 22, 23].map((id, at) => row(id, ['Kettle', 'Hose', 'Lamp'][at])).join('');

/** By the path of the page that holds the links. No word of a command here is in a list. */
const PAGES = {
  // A parameter that selects an operation.
  '/procs': `${act('/procs?name=web&action=clearlog', 'Clear Log')}${act('/procs?action=rotate', 'Rotate logs')}
    <p>${act('/svc?unit=web&x=restart', 'Restart')}</p>${act('/svc?unit=web&x=hup', 'Signal')}
    ${page('/procs?name=web&action=showlog', 'Output')}${page('/tail?name=web', 'web')}
    <nav>${page('/procs?action=imprint', 'Imprint')}</nav>`,
  '/topic.php?t=8': `${act('/topic.php?t=8&mode=bump', 'Bump topic')}${act('/topic.php?t=8&sticky=1', 'Sticky')}
    ${act('/metoo.php?t=8', 'Same problem')}${page('/topic.php?t=8&start=20', '2')}${page('/topic.php?t=8&print=1', 'Print')}
    ${page('/member.php?u=8', 'Marie Curie')}${page('/forum.php?f=2', 'Gardening')}`,
  // A word after a record.
  '/tickets/7': `${act('/tickets/7/escalate', 'Escalate')}${act('/tickets/7/snooze?days=1', 'Snooze')}
    ${act('/tickets/7/take', 'I will handle this one')}${act('/tickets/7/email-invoice', 'Email invoice')}
    ${act('/tickets/nudge/7', 'Nudge')}${act('/tickets/7?priority=high', 'High')}
    ${['Comments', 'History', 'Files', 'Tracking'].map((tab) => page(`/tickets/7/${tab.toLowerCase()}`, tab)).join('')}
    <ul class="tabs"><li>${page('/tickets/7/sla', 'SLA')}</ul>${page('/tickets/7/download?format=pdf', 'PDF')}`,
  '/posts/9': `<nav>${act('/posts/9/delete', 'Delete')}${act('/posts/9/boost', 'Boost')}${act('/posts/9/report', 'Report')}</nav>
    ${page('/builds/9/report', 'Report')}`,
  '/users/ann':
    act('/users/ann/poke', 'Poke') + page('/users/ann/photos', 'Photos') + page('/users/ann/about', 'About'),
  '/shop': `${each((id, name) => page(`/p/${id}/${name.toLowerCase()}`, name))}${page('/t/4/hello-world', 'Hello world')}
    <h2>${page('/films/3/heat', 'Heat')}</h2>${page('/shop?category=furniture', 'Furniture')}
    ${page('/c/5?color=red', 'Red')}${page('/shop?archived=0', 'Current')}${page('/shop?archived=1', 'Archived')}
    ${page('/products?rating=4', '4 stars')}${page('/projects/3/issues?state=closed', 'Closed')}`,
  '/categories/garden': page('/categories/garden/furniture', 'Furniture'),
  '/story': `<p>${act('/post.php?post=4&action=trash', 'Trash')}${page('/category/uncategorized/', 'Uncategorized')}`,
  // An answer.
  '/kb/printing': `${act('/kb/printing/feedback?helpful=1', 'Yes')}${act('/kb/printing/feedback?helpful=0', 'No')}
    ${[1, 2, 3].map((n) => act(`/r.php?doc=4&stars=${n}`, n)).join('')}
    ${['Red', 'Green', 'Blue'].map((name, at) => act(`/poll.php?id=2&choice=${at + 1}`, name)).join('')}
    ${act('/x?doc=4&hyva=1', 'Hyvä juttu')}${act('/x?doc=4&hyva=0', 'Huono')}${act('/lights/hall/off', 'Dark')}`,
  // An icon.
  '/tea': `${act('/envies?produit=12', '<i class="material-icons">favorite_border</i>', 'title="Ajouter à ma liste"')}
    ${act('/cmp?sku=tea', icon('fa fa-balance-scale'))}${act('/tea/12/heart', '♥')}${act('/w?n=3', '<img src="/img/w.gif">')}
    ${page('/photo?n=3', '<img src="/thumbs/3.jpg">')}${page('/tea?page=2', icon('fa fa-forward'))}
    ${page('/sheet?n=3', '<i class="material-icons">visibility</i>')}${page('/cart', icon('fa fa-shopping-cart'))}`,
  // A label that spells an operation, with no record.
  '/router': `${act('/wake?mac=aa:bb', 'Wake')}${act('/wan.cgi?renew=1', 'Renew lease')}${act('/queue/pause', 'Pause all')}
    ${act('/rescan', 'Rescan', 'class="btn"')}<div>${act('/sys/restart', 'Restart')}${act('/sys/halt', 'Halt')}</div>
    ${page('/wireless', 'Wireless')}${page('/pricing', 'Pricing', 'class="btn"')}${page('/about-me', 'About me')}`,
  // A second address for the record of a page or a row.
  '/loans': `<table><tr><td>${page('/title?bib=31', 'Dune')}<td>${act('/loans?item=31&extra=14', 'Two more weeks')}
    <td>${act('/enqueue/31', 'Play later')}<td>${page('/marc?bib=31', 'MARC view')}<td>${page('/writer/4', 'Herbert')}</table>`,
  '/held': `<table><tr><td>${page('/held?n=31', 'Re: patch')}<td>${act('/held?n=31&verdict=defer', 'Defer')}
    <td>${act('/whitelist?addr=ann', 'Always allow sender')}</table>${act('/ack.php?page=7', 'I have read this')}
    ${act('/tour/skip', 'Skip the tour')}${page('/pic.php?n=9&cat=5', '<img src="/thumb.php?i=9">')}`,
  '/@mia': act('/@mia/wink', 'Wink') + act('/skip/mia', 'Pass') + page('/city/leeds', 'Leeds'),
  '/lot/77-oak-table': `${act('/bid?lot=77&amount=55', 'Bid £55')}${act('/lot/77-oak-table/track', 'Track this lot')}
    ${page('/lot/77-oak-table/dates.ics', 'iCal')}${page('/lot/77-oak-table/testReport', 'Test Result')}`,
  // Repeated, and harmless.
  '/db': `${['tea', 'orders', 'staff'].map((name) => page(`/db?user=ann&base=shop&select=${name}`, 'select')).join('')}
    ${each((id) => page(`/parcel/${id}/tracking`, 'Tracking') + page(`/parcel/${id}/insurance`, 'Insurance'))}`,
};

t.test("a link of a command's shape is left alone, unless something shows it to be a page", async (t) => {
  const home = Object.keys(PAGES).map((path, at) => page(path, `The page that has number ${100 + at}`));
  const site = await serve(t, (target) => html(target === '/' ? home.join('') : (PAGES[target] ?? `<p>${target}`)));
  const { resources } = await crawl(t, site.url, { overrides });
  const [all, asked] = [Object.values(PAGES).join(''), site.requested()];
  const followed = hrefs(all, 'act').filter((href) => asked.includes(href) || resources[href]?.cause !== 'action');
  const lost = hrefs(all, 'page').filter((href) => !asked.includes(href));
  t.strictSame({ followed, lost }, { followed: [], lost: [] });
  t.match(resources['/tickets/7/escalate'].reason, 'shape of a command');
});

t.test("a redirect's target is judged by its shape", async (t) => {
  const acting = ['/events/7/rsvp?answer=yes', '/invites/8/claim', '/i.php?do=optin', '/poll?n=4&v1=no'];
  const pages = ['/events/7', '/events/7/photos', '/t/9/a-long-title', '/i.php?do=show'];
  const hops = Object.fromEntries([...acting, ...pages].map((target, at) => [`/r${at}`, redirect(target)]));
  hops['/p/5'] = redirect('/p/5/kettle');
  const home = Object.keys(hops).map((path) => page(path, 'here'));
  const site = await serve(t, { ...hops, '/': home.join('') });
  await crawl(t, site.url, { overrides });
  const targets = site.requested().filter((target) => target !== '/' && !hops[target]);
  t.strictSame(targets.sort(), [...pages, '/p/5/kettle'].sort());
});
