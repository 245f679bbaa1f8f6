import t from 'tap';
import { saysNofollow } from '../../../build/src/html/links/directives.js';
import { parseRobots } from '../../../build/src/spiders/robots/parseRobots.js';
import { forbiddingRule } from '../../../build/src/spiders/robots/robotsRules.js';
import { seeded } from '../../support/random.js';

const AGENT = 'Bot2/1.0 (+https://site.test/bot)';
const parse = (text, agent = AGENT) => parseRobots(Buffer.from(text), agent);
const forbidden = (text, paths, agent) =>
  paths.filter((path) => forbiddingRule(parse(text, agent), new URL(`http://site.test${path}`).href) !== undefined);

t.test('our groups are merged, and replace the group for everyone', async (t) => {
  const text = `Disallow: /0\nUser-agent: *\nDisallow: /1\nUser-agent: bot\nDisallow: /2\nUser-agent: BOT2/9\n
    Sitemap: /é.xml\nUser-agent: other\nDisallow: /3\nUser-agent: bot2\nDisallow: /4 # why\nDisallow:`;
  const paths = ['/0', '/1', '/2', '/3', '/4'];
  t.strictSame(forbidden(text, paths), ['/3', '/4']);
  t.strictSame(forbidden(text, paths, 'Mozilla/5.0 (compatible; Bot/2.1)'), ['/2']);
  t.strictSame(forbidden(text, paths, 'stranger'), ['/1']);
  t.strictSame([parse(text).agent, parse(text).sitemaps, parse('').agent], ['BOT2/9', ['/é.xml'], null]);
  t.equal(forbiddingRule(parse(text), 'http://site.test/4/x'), 'Disallow: /4');
});

t.test('a file reads the same however it is saved', async (t) => {
  const clean = 'User-agent: *\nDisallow: /a\nAllow: /a/b\n';
  const forms = [
    ...['\r\n', '\r', ' \t\n\n  '].map((end) => clean.replaceAll('\n', end)),
    ...[
      `\ufeff${clean}`,
      clean.replaceAll(':', ' :'),
      clean.replaceAll(':', ''),
      clean.replace('User-agent', 'USER AGENT'),
    ],
    Buffer.from(`\ufeff${clean}`, 'utf16le'),
  ];
  for (const form of forms) t.strictSame(parse(form), parse(clean), JSON.stringify(form.toString()));
});

t.test('the longest rule wins, and Allow wins a tie', async (t) => {
  const text = 'User-agent: *\nDisallow: /\nAllow: /$\nDisallow: /tie\nAllow: /tie\nAllow: /a\nDisallow: /a/*.pdf$';
  const paths = ['/', '/?q', '/tie', '/a/b.pdf', '/a/b.pdf?x', '/A', '/robots.txt'];
  t.strictSame(forbidden(text, paths), ['/?q', '/a/b.pdf', '/A']);
});

t.test('escapes are compared by what they mean', async (t) => {
  const rules = ['/voilà', '/%7ea', '/~b', '/c%2fd', '/e%2A', '/f g', '/%68'].map((path) => `Disallow: ${path}`);
  const hit = ['/voil%c3%a0', '/~a', '/%7Eb', '/c%2Fd', '/e*', '/f%20g', '/h', '/%68'];
  t.strictSame(forbidden(`User-agent: *\n${rules.join('\n')}`, [...hit, '/c/d', '/ex', '/voil%C3%A9']), hit);
  t.strictSame(forbidden('User-agent: *\nDisallow: /\nAllow: /%61', ['/a', '/%61']), ['/a']);
});

t.test('a reserved character matches its escape, unless it delimits something', async (t) => {
  const pairs = [
    ['/foo/bar?baz=https://foo.bar', '/foo/bar?baz=https%3A%2F%2Ffoo.bar'],
    ['/wiki/Special:Search', '/wiki/Special%3aSearch'],
    ['/list?tag[]=a,b', '/list?tag%5B%5D=a%2Cb'],
  ];
  const forbids = (pattern, path) => forbidden(`User-agent: *\nDisallow: ${pattern}`, [path]).length === 1;
  for (const [plain, escaped] of pairs) {
    t.ok(forbids(plain, escaped) && forbids(escaped, plain), plain);
    t.strictSame(forbidden(`User-agent: *\nDisallow: /\nAllow: ${escaped}`, [plain, '/x']), ['/x']);
  }
  t.ok(forbids('/*next=/cart', '/login?next=%2Fcart') && forbids('/*%2F', '/a?b=%2F'));
  t.notOk(forbids('/*/feed', '/login?next=%2Ffeed') || forbids('/a?b&c', '/a?b%26c') || forbids('/a?', '/a%3F'));
});

t.test('wildcards match as a regular expression does', async (t) => {
  const { pick, below } = seeded(3);
  const word = (letters) => `/${Array.from({ length: below(7) }, () => pick(letters)).join('')}`;
  const wrong = Array.from({ length: 5000 }, () => [word('ab**') + pick(['', '$']), word('ab')]).filter(
    ([pattern, path]) =>
      forbidden(`User-agent: *\nDisallow: ${pattern}`, [path]).length !==
      Number(new RegExp(`^${pattern.replaceAll('*', '.*')}`).test(path)),
  );
  t.strictSame(wrong, []);
  t.strictSame(forbidden(`User-agent: *\nDisallow: /${'*a'.repeat(500)}b`, [`/${'a'.repeat(8000)}`]), []);
});

t.test('Crawl-delay belongs to the agents named just before it', async (t) => {
  const delay = (text) => parse(text).crawlDelayMs;
  t.equal(delay('User-agent: *\nDisallow: /a\nCrawl-delay: 1.5'), 1500);
  t.equal(delay('User-agent: *\nCrawl-delay: 1\n\nUser-agent: other\nCrawl-delay: 60'), 1000);
  for (const value of ['soon', '-1', '']) t.equal(delay(`User-agent: *\nCrawl-delay: ${value}`), null);
});

t.test('reads 512 KiB, and no half of a rule', async (t) => {
  const start = 'User-agent: *\nDisallow: /a\n#';
  const text = `${start}${'x'.repeat(512 * 1024 - start.length - '\nDisallow: /'.length)}\nDisallow: /b`;
  t.strictSame(forbidden(text, ['/a', '/c']), ['/a']);
});

t.test('nofollow counts when it is addressed to everyone or to us', async (t) => {
  const meta = (name, content) => saysNofollow([{ name, content }], undefined, AGENT);
  t.ok(meta('robots', 'noindex, NoFollow') && meta('bot2', 'none') && meta('robots', 'noindex nofollow'));
  t.notOk(meta('otherbot', 'nofollow') || meta('robots', 'max-image-preview: none') || meta('description', 'none'));
  const headers = {
    'noindex, nofollow': true,
    'otherbot: nofollow, BOT2: noindex, none': true,
    'unavailable_after: Friday, 25 Jun 2010 15:00:00 PST, nofollow': true,
    'otherbot: noindex, nofollow': false,
    'max-image-preview:none': false,
    noindex: false,
  };
  for (const [header, says] of Object.entries(headers)) t.equal(saysNofollow([], header, AGENT), says, header);
});
