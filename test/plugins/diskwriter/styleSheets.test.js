import t from 'tap';
import { answer, serve, typed } from '../../support/site.js';
import { mirror } from './mirror.js';

await t.test('a style sheet with no telling type is read and rewritten', async (t) => {
  const site = await serve(t, {
    '/': '<link rel=stylesheet href=/a.css><link rel=stylesheet href=/b.css>',
    '/a.css': typed('text/plain', 'a{b:url(/a.png)}'),
    '/b.css': answer(200, {}, 'a{b:url(/b.png)}'),
    '/a.png': typed('image/png', 'a'),
    '/b.png': typed('image/png', 'b'),
  });
  const { read } = await mirror(t, site.url);
  t.strictSame([read('/a.css'), read('/b.css')], ['a{b:url(a.png)}', 'a{b:url(b.png)}']);
});
