import t from 'tap';
import { crawl } from '../../support/crawl.js';
import { links, redirect, serve, typed } from '../../support/site.js';
import { configFolder } from '../support.js';

const START = '/docs/index.html';
const LINKED = ['/', '/docs', '/docs/a?x=1', '/docs/a?x=1&y=2', '/docs/caf%C3%A9/b', '/docs2/c'];
const ALL = [START, ...LINKED, '/logo.png'];
const allBut = (...left) => ALL.filter((path) => !left.includes(path));

function rule(list, name, settings = {}) {
  const entries = Object.entries(settings).map(([key, value]) => [`${list}.1.config.${key}`, value]);
  return { 'jspider.threads.thinkers.count': 1, [`${list}.1.class`]: name, ...Object.fromEntries(entries) };
}

const SPIDER_RULES = [
  ['AcceptAll', {}, ALL],
  ['OnlyHttpProtocol', {}, ALL],
  ['BaseURLOnly', {}, [START], 'FETCH_IGNORED'],
  ['OnlyDeeperInSite', {}, allBut('/', '/docs2/c', '/logo.png'), 'FETCH_FORBIDDEN'],
  ['OnlyDeeperInSite', { assets: true }, allBut('/', '/docs2/c'), 'FETCH_FORBIDDEN'],
  [
    'BoundedDepth',
    { 'depth.min': 1, 'depth.max': 1 },
    allBut('/', '/docs', '/logo.png', '/docs/caf%C3%A9/b'),
    'FETCH_IGNORED',
  ],
  ['ForbiddenPath', { path: 'docs/café' }, allBut('/docs/caf%C3%A9/b'), 'FETCH_FORBIDDEN'],
  ['NoURLParams', {}, allBut('/docs/a?x=1', '/docs/a?x=1&y=2'), 'FETCH_IGNORED'],
  ['MaxNumberOfURLParams', { max: 1 }, allBut('/docs/a?x=1&y=2'), 'FETCH_IGNORED'],
  ['MaxResourcesPerSite', { max: 3 }, [START, '/', '/docs'], 'FETCH_IGNORED'],
  ['Include', { pattern: 'café|docs2' }, [START, '/docs/caf%C3%A9/b', '/docs2/c'], 'FETCH_IGNORED'],
  ['Exclude', { pattern: '(?i)\\.PNG$' }, allBut('/logo.png'), 'FETCH_IGNORED'],
];

for (const [name, settings, fetched, state] of SPIDER_RULES) {
  t.test(`${name} ${JSON.stringify(settings)}`, async (t) => {
    const site = await serve(t, { [START]: `${links(...LINKED)}<img src="/logo.png">` });
    const { resources } = await crawl(t, site.origin + START, {
      overrides: rule('jspider.rules.spider', name, settings),
    });
    t.strictSame(site.requested(), fetched.toSorted());
    for (const path of allBut(...fetched)) t.match(resources[path], { state, reason: `${name}: ` }, path);
  });
}

t.test('BaseURLOnly follows the redirects of the base URL', async (t) => {
  const site = await serve(t, { '/': redirect('/a'), '/a': redirect('/b'), '/b': links('/c') });
  await crawl(t, site.url, { overrides: rule('site.rules.spider', 'BaseURLOnly') });
  t.strictSame(site.requested(), ['/', '/a', '/b']);
});

t.test('TextHtmlMimeTypeOnly leaves a style sheet unread', async (t) => {
  const site = await serve(t, {
    '/': '<link rel="stylesheet" href="/s.css">',
    '/s.css': typed('text/css', 'a { background: url(/b.png) }'),
  });
  const { resources } = await crawl(t, site.url, { overrides: rule('jspider.rules.parser', 'TextHtmlMimeTypeOnly') });
  t.strictSame(site.requested(), ['/', '/s.css']);
  t.equal(resources['/s.css'].state, 'PARSE_IGNORED');
});

const OTHER_SITE_RULES = [
  ['spider', 'AcceptAll', ['/', '/inner']],
  ['spider', 'BaseSiteOnly', []],
  ['spider', 'InternallyReferencedOnly', []],
  ['spider', 'ExternallyReferencedOnly', ['/']],
  ['parser', 'RejectAll', ['/']],
];

for (const [stage, name, fetched] of OTHER_SITE_RULES) {
  t.test(`${name} as a ${stage} rule of other sites`, async (t) => {
    const other = await serve(t, { '/': links('/inner') });
    const site = await serve(t, { '/': links(other.url, '/own') });
    const config = configFolder(t, {
      'jspider.properties': 'jspider.extends=default\njspider.threads.thinkers.count=1',
      'sites/base.properties': 'site.rules.spider.1.class=InternallyReferencedOnly',
      'sites/default.properties': `site.handle=true\nsite.rules.${stage}.1.class=${name}`,
    });
    await crawl(t, site.url, { config });
    t.strictSame([site.requested(), other.requested()], [['/', '/own'], fetched]);
  });
}
