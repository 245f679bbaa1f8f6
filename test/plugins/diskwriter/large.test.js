import { statSync } from 'node:fs';
import { Readable } from 'node:stream';
import t from 'tap';
import { links, serve } from '../../support/site.js';
import { mirror } from './mirror.js';

const MEGABYTES = 400;

t.test('a large file, even one that claims to be a page, is never held in memory', async (t) => {
  const megabyte = Buffer.alloc(1 << 20, 'x');
  const large = (_request, response) =>
    Readable.from(Array(MEGABYTES).fill(megabyte)).pipe(response.writeHead(200, { 'content-type': 'text/html' }));
  const site = await serve(t, { '/': links('/large'), '/large': 'small for now' });
  await mirror(t, site.url);
  const before = process.resourceUsage().maxRSS;
  site.routes['/large'] = large;
  const { pathOf, logged } = await mirror(t, site.url);
  t.equal(statSync(pathOf('/large')).size, MEGABYTES << 20);
  t.match(logged.join('\n'), /large is over 32 MiB, so its links are not rewritten/);
  const grown = (process.resourceUsage().maxRSS - before) / 1024;
  t.ok(grown < MEGABYTES / 2, `memory grew by ${Math.round(grown)} MB`);
});
