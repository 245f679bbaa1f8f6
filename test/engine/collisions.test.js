import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import t from 'tap';
import { crawl, pluginFile, TITLES } from '../support/crawl.js';
import { folder, links, serve } from '../support/site.js';

const CANONICAL = '<link rel="canonical" href="/">';
/** Texts of one length and one CRC-32 keep it the same in any surroundings. */
const [ONE, OTHER] = ['plumless', 'buckeroo'];
const item = (name, rest = '') => `<title>${name}</title>${rest}`;
const titlesOf = ({ records }) => records.titles.map(({ title }) => title).sort();

await t.test('pages with one checksum are folded only if they are the same', async (t) => {
  t.equal(crc32(item(ONE)), crc32(item(OTHER)));
  const site = await serve(t, {
    '/': item('home', links('1', '2', '3', 'p', 'p/', 'P')),
    '/1': item(ONE, `${CANONICAL}<!-- 1 -->`),
    '/2': item(OTHER, `${CANONICAL}<!-- 2 -->`),
    '/3': item(ONE, `${CANONICAL}<!-- 3 -->`),
    '/p': item(ONE),
    '/p/': item(OTHER),
    '/P': item(ONE),
  });
  const folded = ({ resources }) => Object.keys(resources).filter((path) => resources[path].duplicateOf);
  const overrides = { 'site.refresh.after': 3_600_000 };
  const options = { plugins: [pluginFile(t, TITLES)], read: ['titles'], outDir: folder(t), overrides };
  const first = await crawl(t, site.url, options);
  t.strictSame(
    [folded(first), titlesOf(first)],
    [
      ['/3', '/P'],
      [OTHER, OTHER, 'home', ONE, ONE],
    ],
  );

  new Sqlite(join(options.outDir, 'crawl.sqlite'))
    .exec(`UPDATE resources SET notes = json_remove(notes, '$.copy.hash')`)
    .close();
  t.strictSame(folded(await crawl(t, site.url, options)), ['/3', '/P'], 'without a hash, the records decide');
});

await t.test('a page that changes and keeps its checksum has changed', async (t) => {
  const site = await serve(t, { '/': item('home', ONE) });
  const options = { plugins: [pluginFile(t, TITLES)], outDir: folder(t) };
  await crawl(t, site.url, options);
  site.routes['/'] = item('home', OTHER);
  t.hasStrict((await crawl(t, site.url, options)).changes, { changed: 1, same: 0 });
});
