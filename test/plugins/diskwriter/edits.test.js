import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { folder, links, serve } from '../../support/site.js';
import { filesIn, hostFolder, mirror } from './mirror.js';

await t.test('an edited file is kept aside when a run replaces or removes it', async (t) => {
  const site = await serve(t, { '/': links('/a', '/b', '/c'), '/a': 'one', '/b': 'two', '/c': 'three' });
  const outDir = folder(t);
  const aside = join(outDir, 'set-aside', hostFolder(site));
  const kept = () => filesIn(aside).map((name) => [name, readFileSync(join(aside, name), 'utf8')]);
  const { pathOf } = await mirror(t, site.url, { outDir });
  writeFileSync(pathOf('/a'), 'ONE');
  writeFileSync(pathOf('/b'), 'my notes');
  utimesSync(pathOf('/c'), 1, 1);
  site.routes['/'] = links('/a', '/c');
  const { read } = await mirror(t, site.url, { outDir });
  t.equal(read('/a'), 'one');
  t.strictSame(kept().join(' '), 'a.html,ONE b.html,my notes');
  writeFileSync(pathOf('/a'), 'again');
  await mirror(t, site.url, { outDir, fresh: true });
  t.strictSame(kept().join(' '), 'a.html,ONE a.html-2,again b.html,my notes');
});
