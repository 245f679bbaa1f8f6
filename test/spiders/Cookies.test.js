import t from 'tap';
import { retryAfterMs } from '../../build/src/model/retries.js';
import { Cookies } from '../../build/src/spiders/sites/Cookies.js';

const URL = 'http://www.site.test/docs/page';

t.test('keeps to domain, path, scheme and age, and drops what could not be sent', async (t) => {
  const cookies = new Cookies();
  cookies.accept(URL, ['gone=1', 'here=caf\xc3\xa9', 'wide=1; Domain=site.test; Path=/', 'safe=1; Secure']);
  cookies.accept(URL, ['gone=; Max-Age=0', 'old=1; Max-Age=-99999999999999999', `long=1; Max-Age=${'9'.repeat(400)}`]);
  cookies.accept(URL, ['foreign=1; Domain=other.test', 'control=a\x7fb', `large=${'x'.repeat(5000)}`, '', ';']);
  t.equal(cookies.headerFor(URL), 'here=caf\xc3\xa9; long=1; wide=1');
  t.equal(cookies.headerFor('http://site.test/'), 'wide=1');
  t.equal(cookies.headerFor('http://other.test/docs/page'), undefined);
});

t.test('a new cookie on every page does not grow the header for ever, nor push out the session', async (t) => {
  const cookies = new Cookies();
  cookies.accept(URL, ['session=1']);
  for (let page = 0; page < 400; page++) cookies.accept(URL, [`seen${page}=1`]);
  const sent = cookies.headerFor(URL).split('; ');
  t.strictSame([sent.length, sent[0], sent.at(-1)], [180, 'session=1', 'seen399=1']);
});

t.test('matches a path with its escapes, as a browser does', async (t) => {
  const cookies = new Cookies();
  cookies.accept('http://site.test/caf%C3%A9/a', [
    'default=1',
    'escaped=1; Path=/caf%C3%A9',
    'raw=1; Path=/caf\xc3\xa9',
  ]);
  cookies.accept('http://site.test/', ['space=1; Path=/my%20app', 'typed=1; Path=/my app', 'percent=1; Path=/100%25']);
  const sent = (path) => cookies.headerFor(`http://site.test${path}`);
  t.equal(sent('/caf%C3%A9/b'), 'default=1; escaped=1; raw=1');
  t.equal(sent('/my%20app/%E9'), 'space=1; typed=1');
  t.strictSame([sent('/100%25/a'), sent('/my%2520app'), sent('/cafe')], ['percent=1', undefined, undefined]);
});

t.test('a stored cookie gives way to a configured one that has changed, and to no other', async (t) => {
  const stored = new Map();
  /** One process. Resolves to what the jar adds to its first request, and to its second. */
  const run = async (configured, ...handed) => {
    const cookies = new Cookies();
    await cookies.takeIn(stored);
    const ask = () => {
      cookies.yieldToConfigured(URL, configured ? { COOKIE: configured } : {});
      return cookies.headerFor(URL);
    };
    const first = ask();
    cookies.accept(URL, handed);
    cookies.yieldToConfigured(URL.replace('http', 'https'), configured ? { Cookie: configured } : {});
    const sent = [first, ask()];
    for (const [name, json] of cookies.takeChanges()) stored.set(name, json);
    return sent;
  };
  t.strictSame(await run(undefined, 's=guest', 'lang=en'), [undefined, 's=guest; lang=en']);
  t.strictSame(await run('s=one', 's=rotated; Path=/'), ['lang=en', 'lang=en; s=rotated']);
  t.equal((await run('s=one; other=new'))[0], 'lang=en; s=rotated');
  t.equal((await run('s=two'))[0], 'lang=en');
  await run(undefined, 's=guest');
  t.equal((await run('s=two'))[0], 'lang=en');
});

t.test('reads Retry-After as seconds and in the three forms of date', async (t) => {
  const wait = (value) =>
    retryAfterMs({ status: 503, headers: { 'retry-after': value, date: 'Sun, 06 Nov 1994 08:49:30 GMT' } });
  const seven = ['7', 'Sun, 06 Nov 1994 08:49:37 GMT', 'Sunday, 06-Nov-94 08:49:37 GMT', 'Sun Nov  6 08:49:37 1994'];
  t.strictSame(seven.map(wait), [7000, 7000, 7000, 7000]);
  const none = [
    '-1',
    'soon',
    '',
    'Sun, 06 Nov 1994 08:00:00 GMT',
    '2026-12-26T16:18:30Z',
    '26 Dec 2026',
    '1e9',
    'until 2030',
  ];
  t.strictSame(none.filter(wait), []);
});
