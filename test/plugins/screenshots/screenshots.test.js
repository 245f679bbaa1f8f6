import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import t from 'tap';
import { needsBrowser } from '../../support/browser.js';
import { exported, jspider } from '../../support/cli.js';
import { folder, links, serve, typed } from '../../support/site.js';

/** The first pixel of a row that has no filter to undo is enough for a page of one colour. */
function measure(png) {
  const chunks = [];
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12)
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT')
      chunks.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  return [png.readUInt32BE(16), png.readUInt32BE(20), inflateSync(Buffer.concat(chunks)).toString('hex', 1, 4)];
}

await t.test('--screenshots saves each page whole, with its images', needsBrowser, async (t) => {
  const page = (body) =>
    `<!doctype html><title>Garden</title><body style="margin: 0">${body}<p>${'Some words. '.repeat(30)}`;
  const lazy = `<img style="display: block" width="9" height="9"><div style="height: 2000px"></div><hr><script>
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && (document.images[0].src = '/red.svg')).observe(document.querySelector('hr'))</script>`;
  const site = await serve(t, {
    '/': page(links('/tall', '/upright', '/index.html')),
    '/index.html': page(links('/tall', '/upright', '/index.html')),
    '/upright': page(
      `<main style="position: fixed; inset: 0; overflow: auto">${lazy}<h1>A pane</h1>${'Other text. '.repeat(50)}`,
    ),
    '/tall': page(lazy),
    '/red.svg': typed(
      'image/svg+xml',
      '<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9" fill="red"/></svg>',
    ),
  });
  const outDir = folder(t);
  t.equal((await jspider([site.url, 'markdown', '--screenshots', '--out', outDir])).code, 0);
  const shots = await exported('screenshots', outDir);
  t.strictSame(
    shots.map(({ url }) => url),
    [site.url, `${site.url}tall`, `${site.url}upright`],
    'a copy gets none',
  );
  const [home, tall, pane] = shots.map(({ file }) => measure(readFileSync(join(outDir, file))));
  t.strictSame(home, [1280, 800, 'ffffff']);
  t.ok(tall[1] > 2000);
  t.equal(tall[2], 'ff0000');
  t.strictSame([pane[1] > 2000, pane[2]], [true, 'ff0000'], 'a pane that scrolls is shown whole');
  t.match(readdirSync(join(outDir, 'screenshots'), { recursive: true }).sort(), [
    /^127.0.0.1_\d+$/,
    /index-\w{8}.png$/,
    /tall-\w{8}.png$/,
    /upright-\w{8}.png$/,
  ]);
});

await t.test('a block that fades in only while it is in view is in the picture', needsBrowser, async (t) => {
  // Its shadow reaches the picture's first pixel.
  const site = await serve(t, {
    '/': `<!doctype html><title>Garden</title><p style="height: 1200px">${'Some words. '.repeat(30)}</p>
      <section style="opacity: 0; transition: opacity 1s; box-shadow: 0 0 0 2000px red">Beans</section>
      <script>onscroll = () => (document.querySelector('section').style.opacity = scrollY > 0 ? 1 : 0)</script>`,
  });
  const outDir = folder(t);
  t.equal((await jspider([site.url, '--screenshots', '--out', outDir])).code, 0);
  const [{ file }] = await exported('screenshots', outDir);
  t.equal(measure(readFileSync(join(outDir, file)))[2], 'ff0000');
});

await t.test('a block that is painted only near the window is in the picture', needsBrowser, async (t) => {
  const site = await serve(t, {
    '/': `<!doctype html><title>Garden</title><p style="height: 5000px">${'Some words. '.repeat(30)}</p>
      <section style="content-visibility: auto"><p style="height: 3000px">Beans</p></section>`,
  });
  const outDir = folder(t);
  t.equal((await jspider([site.url, '--screenshots', '--out', outDir])).code, 0);
  const [{ file }] = await exported('screenshots', outDir);
  t.ok(measure(readFileSync(join(outDir, file)))[1] > 8000);
});
