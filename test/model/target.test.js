import t from 'tap';
import { resolveTarget, targetOf } from '../../build/src/model/url/target.js';

t.test('a target is the URL as a browser requests it', async (t) => {
  const resolved = (href) => resolveTarget(href, 'https://site.test/a/b');
  t.match(resolved('HTTP://me:pw@Bücher.test:80?b=2&a=1#x'), {
    url: /^http:\/\/xn--bcher-kva\.test\/\?b=2&a=1$/,
    origin: /^http:\/\/xn--bcher-kva\.test$/,
  });
  t.equal(resolved('c?').url, 'https://site.test/a/c?');
  t.equal(resolved('file:///etc/hosts').origin, '');
  for (const href of ['http://', ' JavaScript:x', 'data:,x', 'about:blank']) t.equal(resolved(href), undefined, href);
  t.equal(resolveTarget('relative'), undefined);
});

t.test('a URL is spelled the same on every version of Node', async (t) => {
  const spellings = {
    '/a^b/%5E?c^d': 'http://site.test/a^b/%5E?c^d',
    y: 'http://site.test/x^/y',
    '/a/.well-known/./b/../c?/./': 'http://site.test/a/.well-known/c?/./',
    'mailto:me@site.test ?subject=a': 'mailto:me@site.test ?subject=a',
    'http://a^b.test/': undefined,
  };
  for (const [href, url] of Object.entries(spellings)) t.equal(resolveTarget(href, 'http://site.test/x^/')?.url, url);
});

t.test('the hash that stores are keyed on stays the same', async (t) => {
  const { high, low } = targetOf('https://site.test/a');
  t.strictSame([high, low], [1242855897, 1526773728]);
});

t.test('each half of the hash collides no more than chance', async (t) => {
  const targets = Array.from({ length: 300_000 }, (_, n) =>
    targetOf(`http://site.test/${n % 1000}/p${Math.floor(n / 1000)}`),
  );
  // Chance gives about ten collisions in 32 bits.
  for (const half of ['high', 'low'])
    t.ok(new Set(targets.map((target) => target[half])).size > targets.length - 30, half);
  t.equal(new Set(targets.map(({ high, low }) => `${high} ${low}`)).size, targets.length);
});
