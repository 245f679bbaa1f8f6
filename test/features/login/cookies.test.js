import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { parseCookieFile } from '../../../build/src/features/login/cookieFile.js';
import { crawl, pluginFile } from '../../support/crawl.js';
import { seeded } from '../../support/random.js';
import { folder, links, serve } from '../../support/site.js';
import { filesHolding, html, memberPaths, SEEN, serveApp } from './app.js';

t.jobs = 4;
const line = (name, value, { domain = '127.0.0.1', path = '/', expires = 0 } = {}) =>
  `${domain}\tFALSE\t${path}\tFALSE\t${expires}\t${name}\t${value}\n`;
const cookieFile = (t, text) => join(folder(t, { 'cookies.txt': text }), 'cookies.txt');

t.test('a file reads the same however it was saved', async (t) => {
  const expected = [
    {
      name: 'sid',
      value: 'a=b',
      domain: 'example.org',
      hostOnly: false,
      path: '/',
      secure: true,
      httpOnly: true,
      expires: 2e12,
    },
    {
      name: 'empty',
      value: '',
      domain: 'www.example.org',
      hostOnly: true,
      path: '/x',
      secure: false,
      httpOnly: false,
      expires: null,
    },
  ];
  const text =
    '# Netscape HTTP Cookie File\n\n#HttpOnly_.example.org\tTRUE\t/\tTRUE\t2000000000\tsid\ta=b\n' +
    'www.example.org\tFALSE\t/x\tFALSE\t0\tempty\t\n';
  const objects = (key, none) => [
    { name: 'sid', value: 'a=b', domain: '.example.org', path: '/', secure: true, httpOnly: true, [key]: 2e9 },
    { name: 'empty', value: '', domain: 'www.example.org', path: '/x', [key]: none },
  ];
  for (const [name, saved] of Object.entries({
    curl: text,
    'BOM and CRLF': `\ufeff${text.replaceAll('\n', '\r\n')}`,
    'UTF-16': Buffer.from(`\ufeff${text}`, 'utf16le'),
    'spaces and lower case': text.replaceAll('\t', '   ').replaceAll('TRUE', 'true'),
    'trimmed lines': text.replace('\t\n', ''),
    "wget's port": text.replace('www.example.org', 'WWW.example.org:8080'),
    "Python's empty expiry": text.replace('\t0\t', '\t\t'),
    Playwright: `\ufeff${JSON.stringify({ cookies: objects('expires', -1), origins: [] }, null, 2)}`,
    'an extension': JSON.stringify(objects('expirationDate')),
  })) {
    t.strictSame(parseCookieFile(Buffer.from(saved)).cookies, expected, name);
  }
});

t.test('a bad file is refused by its place, without its secrets', async (t) => {
  for (const [text, message] of [
    [`# a\n${line('a', 'b')}sid=topsecret`, /: line 3 lacks the seven fields of a cookie\. [^=]*$/],
    [
      '{"cookies": [topsecret',
      /: it is not valid JSON\. Give a Netscape cookies.txt, or Playwright's storage state\.$/,
    ],
    [Buffer.from(line('a', 'café'), 'latin1'), /line 1 is not in UTF-8/],
    ['{"origins": []}', /no list named "cookies"/],
    ['[{"name": "a"}]', /cookie 1 lacks a name, a value or a domain/],
    [JSON.stringify([{ name: 'a', value: 'b\r\nX: y', domain: 'a.test' }]), /cookie 1 holds a ; or a control/],
  ]) {
    const overrides = { 'site.cookies.file': cookieFile(t, text) };
    await t.rejects(crawl(t, folder(t), { overrides }), { name: 'ConfigError', message });
  }
  await t.rejects(crawl(t, folder(t), { overrides: { 'site.cookies.file': 'sid=topsecret' } }), {
    message: '-D: site.cookies.file: there is no such file. Cookies as text go in site.header.Cookie.',
  });
});

t.test('any cookies come back from their lines', async (t) => {
  const { below, pick } = seeded(15);
  const word = (letters) => Array.from({ length: 1 + below(8) }, () => pick(letters)).join('');
  const pairs = Array.from({ length: 500 }, () => [word('ab_-#[{'), word('xyz=/+%"#,:é')]);
  const parsed = parseCookieFile(Buffer.from(pairs.map((pair) => line(...pair)).join(''))).cookies;
  t.strictSame(
    parsed.map(({ name, value }) => [name, value]),
    pairs,
  );
});

t.test('each cookie goes where it belongs, and none into the store', async (t) => {
  const other = await serve(t, () => '', { address: '127.0.0.2' });
  const site = await serve(t, { '/': links('/in/a', other.url), '/in/a': '' });
  const text = [
    line('sid', 'own-secret'),
    line('deep', '1', { path: '/in' }),
    line('old', '1', { expires: 1000 }),
    line('bank', 'other-secret', { domain: '127.0.0.2' }),
  ];
  const overrides = { 'site.cookies.file': cookieFile(t, text.join('')) };
  const { outDir } = await crawl(t, site.url, { config: 'checkErrors', overrides, plugins: ['warc'] });
  const sentTo = ({ log }, path) => log.find(({ target }) => target === path).headers.cookie;
  t.strictSame([sentTo(site, '/'), sentTo(site, '/in/a')], ['sid=own-secret', 'deep=1; sid=own-secret']);
  t.equal(sentTo(other, '/'), undefined, 'a site that is only checked');
  t.strictSame(filesHolding(outDir, ['-secret']), []);
});

t.test('a file without a live cookie for the site fails the run', async (t) => {
  const site = await serve(t, { '/': '' });
  for (const [text, message] of [
    [line('a', 'b', { domain: 'example.org' }), 'The cookie file holds no cookie for 127.0.0.1.'],
    [line('a', 'b', { expires: 1000 }), "The cookie file's cookies for 127.0.0.1 have all expired."],
  ]) {
    const overrides = { 'site.cookies.file': cookieFile(t, text) };
    t.match((await crawl(t, site.url, { overrides })).errors, [message]);
    const listed = { ...overrides, 'jspider.input.urls': `${site.url}?more` };
    t.match((await crawl(t, site.url, { overrides: listed })).errors, [message]);
  }
});

t.test("the site's newer cookie holds in the next run, until the file changes", async (t) => {
  const site = await serve(t, { '/': html('', { 'set-cookie': 'sid=rotated' }) });
  const options = { outDir: folder(t), overrides: { 'site.cookies.file': cookieFile(t, '') } };
  const sent = [];
  for (const value of ['first', 'first', 'second']) {
    writeFileSync(options.overrides['site.cookies.file'], line('sid', value));
    await crawl(t, site.url, options);
    sent.push(site.log.at(-1).headers.cookie);
  }
  t.strictSame(sent, ['sid=first', 'sid=rotated', 'sid=second']);
});

for (const options of [{ guest: 'redirect' }, { guest: 'teaser', chrome: '<a href="/logout">Log out</a>' }]) {
  t.test(`cookies that end in a ${options.guest} stop the crawl, and new ones carry it on`, async (t) => {
    const app = await serveApp(t, { ...options, pages: 30, endsAt: [10] });
    const file = cookieFile(t, line('sid', 'one'));
    const run = {
      outDir: folder(t),
      plugins: [pluginFile(t, SEEN)],
      read: ['seen'],
      overrides: { 'site.cookies.file': file },
    };
    app.members.add('one');
    for (const _ of ['at the end', 'with the same cookies']) {
      const { outcome, errors } = await crawl(t, app.url, run);
      t.equal(outcome, 'failed');
      t.match(errors, [/^The cookies do not log in, or no longer: .* Nothing is lost/]);
    }
    app.members.add('two');
    writeFileSync(file, line('sid', 'two'));
    t.strictSame(memberPaths(await crawl(t, app.url, run)), ['/', ...app.paths].sort());
  });
}

t.test('cookies that never logged in are no success', async (t) => {
  const overrides = { 'site.cookies.file': cookieFile(t, line('sid', 'stale')) };
  const [redirecting, asking] = [await serveApp(t), await serveApp(t, { guest: 'form' })];
  t.match((await crawl(t, redirecting.url, { overrides })).errors, [/redirects to a login/]);
  t.match((await crawl(t, asking.url, { overrides })).errors, [/asks for a password/]);
});
