import t from 'tap';
import { serve, typed } from '../../support/site.js';
import { mirror } from './mirror.js';

await t.test('templates, srcdoc frames and SVG attributes are fetched and rewritten', async (t) => {
  const page = (root, away) => `<meta charset=utf-8><a href="${root}about.html">é</a>
    <template><img src="${root}t.png"><img src="/p/{{ id }}.png"><a href="${away}unused">x</a>
      <template><style>a{b:url(${root}inner.png)}</style></template></template>
    <iframe srcdoc="é😀 &lt;img src=&quot;${root}f.png&quot;&gt;<a href='${root}about.html#a'>
      <iframe srcdoc='<img src=&amp;quot;${root}deep.png&amp;quot;>'></iframe>"></iframe><img src="${root}last.png">
    <svg><path fill="url(${root}paint.svg#a) red" stroke="url(#own)" clip-path="url('${root}clip.svg#b')"/></svg>`;
  const files = ['/clip.svg', '/deep.png', '/f.png', '/inner.png', '/last.png', '/paint.svg', '/t.png'];
  const site = await serve(t, {
    ...Object.fromEntries(files.map((name) => [name, typed(name.endsWith('svg') ? 'image/svg+xml' : 'image/png', '')])),
    '/': page('/', '/'),
    '/about.html': '<meta charset=utf-8><template><base href="/no/"><img src="t.png"></template>',
  });
  const { read, errors } = await mirror(t, site.url);
  t.strictSame(errors, []);
  t.strictSame(site.requested(), ['/', '/about.html', ...files]);
  t.equal(read('/'), page('', site.url));
});
