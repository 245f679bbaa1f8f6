// Each job's site, its arguments, and the collections that make up its result beside its files.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defines } from '../../support/cli.js';
import { javadocSite, membersSite, plainSite, scriptedSite } from './sites.js';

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

export const JOBS = {
  crawl: { site: plainSite, args: ({ url }) => [url], reads: ['links'] },
  checkErrors: { site: plainSite, args: ({ url }) => [url, 'checkErrors'], reads: ['findings'] },
  download: { site: plainSite, args: ({ url }) => [url, 'download'], reads: [] },
  scrape: { site: plainSite, args: ({ url }) => [url, 'scrape', ...SCRAPER], reads: ['items'] },
  markdown: { site: plainSite, args: ({ url }) => [url, 'markdown'], reads: ['documents'], search: 'edition 2 part' },
  audit: { site: plainSite, args: ({ url }) => [url, 'audit'], reads: ['pages', 'audit'] },
  javadoc: { site: javadocSite, args: ({ url }) => [url, 'javadoc'], reads: ['javadoc'] },
  list: { site: plainSite, args: (site, scratch) => [...listOf(site, scratch), 'audit'], reads: ['pages'] },
  login: { site: membersSite, args: ({ url, login }) => [url, 'markdown', ...defines(login)], reads: ['documents'] },
  render: { site: scriptedSite, args: ({ url }) => [url, 'scrape', '--render', ...SCRAPER], reads: ['items'] },
};
