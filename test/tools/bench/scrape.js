import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inScratch, JSPIDER, measure } from './measure.js';

/** A contender that scrapes `url` with the scraper's `settings`, and also resolves to the `rows` of items.csv. */
export function scraping(url, settings, further = []) {
  const flags = Object.entries(settings).flatMap(([key, value]) => ['-D', `plugin.scraper.${key}=${value}`]);
  return () =>
    inScratch(async (out) => {
      const run = await measure([...JSPIDER, url, 'scrape', ...flags, ...further, '--out', out, '--quiet']);
      return { ...run, rows: readFileSync(join(out, 'items.csv'), 'utf8').trimEnd().split('\n').slice(1) };
    });
}

export function expectRows({ rows }, count, pattern) {
  const good = rows.filter((row) => pattern.test(row)).length;
  if (good !== count || rows.length !== count)
    throw new Error(`${good} of ${rows.length} rows are right, not ${count}`);
}
