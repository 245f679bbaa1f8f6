// Each job's site, its arguments, and the collections that make up its result beside its files.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import * as released from '../../e2e/release/releasedSite.js';
import { defines } from '../../support/cli.js';
import { serve } from '../../support/site.js';
import { blogSite, documentsSite, javadocSite, membersSite, plainSite, scriptedSite } from './sites.js';

const SCRAPER = defines({
  'plugin.scraper.item': 'main',
  'plugin.scraper.follow': 'a',
  'plugin.scraper.field.name.select': 'h1',
});

function listOf({ url }, scratch) {
  const file = join(scratch, 'list.txt');
  writeFileSync(file, Array.from({ length: 240 }, (_, page) => `${url}p${page}\n`).join(''));
  return ['-i', file, '--depth', '0'];
}

/** Gives the folder a finished crawl of 1.1.0, with so many more rows that its migration takes a good part of a run. */
function storeOfFormat1(out) {
  const file = join(out, 'crawl.sqlite');
  mkdirSync(out);
  writeFileSync(
    file,
    gunzipSync(readFileSync(new URL('../../e2e/release/stored/1.1.0/finished.sqlite.gz', import.meta.url))),
  );
  new Database(file)
    .exec(`
      WITH RECURSIVE more (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM more WHERE n < 20000)
      INSERT INTO resources SELECT n, url || n, site, n, run, depth, hops, ways, granted, ticket, state, status, mime,
        size, time_ms, redirect_to, reason, cause, change, referrer, notes FROM more, resources WHERE url LIKE 'mailto:%'`)
    .close();
}

export const JOBS = {
  crawl: { site: plainSite, args: ({ url }) => [url], reads: ['links'] },
  checkErrors: { site: plainSite, args: ({ url }) => [url, 'checkErrors'], reads: ['findings'] },
  download: { site: plainSite, args: ({ url }) => [url, 'download'], reads: [] },
  scrape: { site: plainSite, args: ({ url }) => [url, 'scrape', ...SCRAPER], reads: ['items'] },
  markdown: { site: plainSite, args: ({ url }) => [url, 'markdown'], reads: ['documents'], search: 'edition 2 part' },
  audit: { site: plainSite, args: ({ url }) => [url, 'audit'], reads: ['pages', 'audit'] },
  learn: { site: blogSite, args: ({ url }) => [url, 'scrape'], reads: ['items'] },
  documents: { site: documentsSite, args: ({ url }) => [url, 'markdown'], reads: ['documents'], search: 'edition 2' },
  archive: { site: plainSite, args: ({ url }) => [url, 'archive'], reads: [] },
  map: { site: plainSite, args: ({ url }) => [url, 'map'], reads: [] },
  twoJobs: { site: plainSite, args: ({ url }) => [url, 'audit', 'markdown'], reads: ['audit', 'documents'] },
  migration: {
    site: (t) => serve(t, released.routes(), released.ADDRESS),
    args: ({ url }) => [url, ...defines(released.SETTINGS)],
    reads: ['links'],
    storeEarlierRun: storeOfFormat1,
  },
  javadoc: { site: javadocSite, args: ({ url }) => [url, 'javadoc'], reads: ['javadoc'] },
  list: { site: plainSite, args: (site, scratch) => [...listOf(site, scratch), 'audit'], reads: ['pages'] },
  login: { site: membersSite, args: ({ url, login }) => [url, 'markdown', ...defines(login)], reads: ['documents'] },
  render: { site: scriptedSite, args: ({ url }) => [url, 'scrape', '--render', ...SCRAPER], reads: ['items'] },
};
