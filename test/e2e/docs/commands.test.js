// Runs the commands of the pages that no job's own test covers, with a local server in place of example.org.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { jspider } from '../../support/cli.js';
import { links, redirect, serve, typed } from '../../support/site.js';
import { blocks, checkout, userFolder } from './pages.js';

t.jobs = 2;

const json = (value) => typed('application/json', JSON.stringify(value));

/** The arguments of each `jspider` command of a page, in order. */
const commandsOf = (page) =>
  blocks(page, 'sh|console')
    .join('')
    .replaceAll('\\\n', '')
    .split(/\n| && /)
    .map((line) => line.replace(/^\$ | +[#>] .*/g, ''))
    .filter((line) => line.startsWith('jspider '))
    .map((line) => [...line.matchAll(/'(.*?)'|\S+/g)].map(([word, quoted]) => quoted ?? word).slice(1));

/** Runs them one after the other in a folder of their own, and expects `codes`, or else 0 of each. */
async function follow(t, commands, { routes = {}, files = () => ({}), env, codes }) {
  const site = await serve(t, routes);
  const cwd = userFolder(t, files(site));
  const results = [];
  for (const words of commands) {
    const args = words.map((word) => word.replace(/https:\/\/(wiki\.)?example\.org\//, site.url));
    const result = await jspider(args, { cwd, env });
    t.equal(result.code, codes?.[results.length] ?? 0, words.join(' '), { stderr: result.stderr });
    results.push(result);
  }
  const written = (ending, name) => {
    const out = readdirSync(join(cwd, 'jspider-out')).find((folder) => folder.endsWith(ending));
    return readFileSync(join(cwd, 'jspider-out', out, name), 'utf8');
  };
  return { site, results, written };
}

t.test("the README's jobs", async (t) => {
  const standIns = {
    'library-javadoc.jar': join(checkout, 'test/plugins/javadoc/fixtures/17.jar'),
    'Parser#parse': 'Aviary#rename',
  };
  const commands = commandsOf('README.md')
    .filter(([word]) => word !== 'serve')
    .map((words) => words.map((word) => standIns[word] ?? word.replace('terms.pdf', 'terms.txt')));
  const item = (name, at) => `<li><h2><a href="#${at}">${name}</a></h2><p class="price">$${at + 3}.00</p></li>`;
  const routes = {
    '/': `<title>Seeds</title><h1>Basil</h1><p>Sow basil in May.</p>${links('gone')}`,
    '/terms.txt': typed('text/plain', 'No refunds.'),
    '/shop/': `<title>Shop</title><ul>${['Basil seeds', 'Thyme seeds', 'Sage seeds', 'Dill seeds'].map(item).join('')}</ul>`,
  };
  const { site, results, written } = await follow(t, commands, { routes, codes: [0, 0, 0, 1, 1] });
  const [, get, map, check, , report, , , , search, , diff, , javadoc] = results;
  t.match(get.stdout, 'No refunds.');
  t.equal(map.stdout, `${site.url}\n`);
  t.match(check.stdout, /broken +http:\S+\/gone/);
  t.match(report.stdout, /-audit\/report.html\n$/);
  t.match(search.stdout, 'in May');
  t.equal(diff.stdout, '');
  t.match(written('-scrape', 'items.csv'), /title.*price.*\s+Basil seeds,/);
  t.match(javadoc.stdout, 'Cage#rename');
});

t.test('crawling.md', async (t) => {
  const routes = { '/docs/': links('a', 'b.pdf', '/above'), '/': links('a?sort=1&utm_x=2'), '/old': redirect('/a') };
  const files = ({ url }) => ({ 'urls.csv': `name,url\nOld,${url}old\nHome,${url}\n` });
  const { site, results } = await follow(t, commandsOf('docs/crawling.md'), { routes, files });
  t.equal(results[1].stdout.replaceAll('\r', ''), blocks('docs/crawling.md', 'console')[0].replace(/.*\n/, ''));
  t.match(results[2].stdout, 'HTTP 404');
  t.strictSame([...new Set(site.requested())], ['/', '/a', '/docs/', '/docs/a', '/old']);
  t.match(results.at(-2).stdout, `${site.url}old,302,${site.url}a,`);
});

t.test('refreshing.md', async (t) => {
  const { results } = await follow(t, commandsOf('docs/refreshing.md'), { routes: { '/': 'Home' } });
  t.match(results[2].stdout, '{"url":"http://local.invalid/","change":"same"}');
});

t.test('configuration.md, after the first crawl of crawling.md', async (t) => {
  const commands = commandsOf('docs/configuration.md').filter(([flag]) => flag !== '-i');
  const { written } = await follow(t, [commandsOf('docs/crawling.md')[0], ...commands], {});
  t.match(written('-my-crawl', 'local.invalid/index.html'), '<h1>');
});

t.test('what a crawl says when it is narrowed, runs out of time, or has a dead starting point', async (t) => {
  const commands = [
    ['docs/example-site'],
    ['docs/example-site', '--depth', '1'],
    ['https://example.org/', '-D', 'jspider.limit.time=200'],
    ['https://example.org/a', 'https://example.org/dead', 'checkErrors'],
  ];
  const routes = { '/': () => {}, '/a': 'A' };
  const [, narrowed, timed, listed] = (await follow(t, commands, { routes, codes: [0, 3, 0, 1] })).results;
  t.match(narrowed.stderr, 'If that is intended, run once with --accept.');
  t.match(timed.stderr, /stopped at jspider\.limit\.time: \d+\n/);
  t.match(listed.stdout, /^Linked from no page\n +broken +http:\S+\/dead/);
});

t.test('the commands that name example.org on the other pages', async (t) => {
  const commands = ['web', 'limits', 'commands', 'migrating']
    .flatMap((name) => commandsOf(`docs/${name}.md`))
    .filter(([url]) => url.includes('example.org'));
  const { site } = await follow(t, commands, { routes: { '/': 'Home', '/docs/': 'Docs' } });
  t.ok(site.log.some(({ headers }) => headers['user-agent'].startsWith('ExampleBot/')));
  t.ok(site.log.some(({ headers }) => headers['accept-language'] === 'de'));
});

t.test("scraping.md's API, table and form", async (t) => {
  const table = (attribute, cell) => `<table ${attribute}><tr><th>Name<tr><td>${cell}</table>`;
  const pager = `<form method=post action=Next.aspx><input type=hidden name=__EVENTTARGET><input type=hidden name=__EVENTARGUMENT>
    <p class=pager><a href="javascript:__doPostBack('next','')">Next</a></form>`;
  const routes = {
    '/api/products': json({ results: [{ id: 1 }], next: '/api/more' }),
    '/api/more': json({ results: [{ id: 2 }] }),
    '/api/search': json({ hits: [{ id: 3 }] }),
    '/prices.html': table('class=prices', 'Spade'),
    '/List.aspx': table('id=grid', 'Fork') + pager,
    '/Next.aspx': table('id=grid', 'Rake'),
  };
  const commands = commandsOf('docs/scraping.md').filter(([url]) => url.includes('example.org'));
  const { results } = await follow(t, commands, { routes });
  t.strictSame(
    results.map(({ stderr }) => /Scraped (\d+)/.exec(stderr)?.[1]),
    ['2', '1', '1', '2'],
  );
});

t.test('logins.md, but for the command that opens a window', async (t) => {
  const form = '<form method=post><input name=user><input name=word type=password></form>';
  const routes = {
    '/': (request, response) =>
      (request.headers.cookie === 'session=1'
        ? typed('text/html', '<h1>Members only</h1><a href="/logout">Log out</a>')
        : redirect('/login'))(request, response),
    '/login': (request, response) => {
      if (request.method === 'GET') return typed('text/html', form)(request, response);
      response.writeHead(303, { location: '/', 'set-cookie': 'session=1' }).end();
    },
  };
  const cookies = [{ name: 'session', value: '1', domain: '127.0.0.1', path: '/' }];
  const files = () => ({ 'cookies.json': JSON.stringify({ cookies, origins: [] }) });
  const commands = commandsOf('docs/logins.md').filter(([word]) => word !== 'login');
  const { site, written } = await follow(t, commands, { routes, files, env: { WIKI_PASSWORD: 'open' } });
  t.match(written('-markdown', 'llms-full.txt'), 'Members only');
  t.notOk(site.requested().includes('/logout'));
});
