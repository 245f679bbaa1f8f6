import t from 'tap';
import { Hosting } from '../../../build/plugins/checking/Hosting.js';
import { folder, links, serve, typed } from '../../support/site.js';
import { check } from './check.js';

const PUBLIC = 'https://docs.example.test/';

await t.test('a build folder is checked with its _redirects, its host and its share images', async (t) => {
  const preview = await serve(t, { '/a': 'a', '/card.png': typed('image/png', 'png') });
  const head = [
    `<meta property="og:image" content="${PUBLIC}card.png"><meta property="og:image:width" content="600">`,
    `<meta content='${PUBLIC}gone.png?a&amp;b' property=og:image:secure_url>`,
    '<META NAME="Twitter:Image" CONTENT=" thumb.png "><meta name="twitter:image:alt" content="Words">',
    `<meta property="og:image" content="${preview.url}card.png"><meta property="og:image" content="">`,
    '<!-- <meta property="og:image" content="a.png"> --><script>`<meta name="twitter:image" content="b.png">`</script>',
    '<template><meta property="og:image" content="c.png"></template><meta property="og:image" content="http://[bad">',
  ];
  const site = folder(t, {
    _redirects: `/old /new/\n/blog/* /:splat\n/app/* /new/ 200\n/lost /nowhere\n/dev ${preview.url}a 302`,
    'index.html': links('/old#a', '/old#b', '/blog/new/', '/app/x', '/lost', '/dev', `${preview.url}a#x`),
    'hosted.html': links('/.netlify/functions/f', '/_vercel/insights/script.js', '/cdn-cgi/image/w=9/card.png'),
    'new/index.html': '<p id="a">',
    'shared.html': head.join('\r\n'),
    'card.png': 'png',
  });
  for (const external of [true, false]) {
    const { findings, failures } = await check(t, site, { external, 'fail.external': 'never' }, { as: PUBLIC });
    const found = findings.map(
      ({ url, verdict, referrers }) => `${verdict} ${url} ${referrers.map(({ line }) => line)}`,
    );
    const expected = [`${PUBLIC}old#b 2`, `${PUBLIC}lost 5`, `${PUBLIC}dev 6`, `${preview.url}a 7`];
    expected.push(`${PUBLIC}gone.png?a&b 2`, `${PUBLIC}thumb.png 3`, `${preview.url}card.png 4`, 'http://[bad 6');
    t.strictSame(found.sort(), expected.map((line) => `broken ${line}`).sort());
    t.match(failures, [/on 8 URLs/]);
  }
});

await t.test('a rule for every address leaves a missing page unverifiable, and is no trap', async (t) => {
  const site = folder(t, { _redirects: '/* /index.html 200', 'index.html': links('a/', 'b/?q', 'c'), 'c.html': 'c' });
  t.strictSame((await check(t, site)).verdicts, {
    '/a/': 'unverifiable',
    '/b/?q': 'unverifiable',
    '/jspider-probe-for-a-missing-page': 'unverifiable',
  });
});

await t.test('which hosts are those of a preview', async (t) => {
  const verdictOn = (url, host) => new Hosting({ path: '', url }).previewFault([`http://${host}/`])?.verdict;
  const hosts = {
    broken: ['localhost:4000', 'LOCALHOST.', 'app.localhost', '127.8.0.1', '127.1', '0.0.0.0:8000', '[::1]:1313'],
    unverifiable: ['192.168.1.5:5173', '10.0.0.2', '172.17.0.1', 'laptop.local', 'host.docker.internal'],
    undefined: ['localhost.example.test', 'notlocalhost', '127.example.test', '172.32.0.1'],
  };
  for (const [verdict, names] of Object.entries(hosts)) {
    for (const host of names) t.equal(String(verdictOn(PUBLIC, host)), verdict, host);
  }
  for (const url of ['http://local.invalid/', 'http://localhost:4000/'])
    t.equal(verdictOn(url, 'localhost'), undefined);
});
