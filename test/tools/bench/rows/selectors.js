import { readdirSync, readFileSync } from 'node:fs';
import { load } from 'cheerio';
import { select } from '../../../../build/src/html/select/index.js';
import { JDK_DOCS, median } from '../measure.js';

const PAGES = 60;
const QUERIES = [
  'a',
  '#method-summary',
  '.block',
  'a[href]',
  'a[href^="../"]',
  'section.detail h3',
  'main section div a',
  'ul > li > a',
  'dt + dd',
  'h3 ~ div.block',
  'h1, h2, h3',
  'li:first-child',
  'div:nth-child(2n+1)',
  'div:not(.block)',
  'section:has(> h3)',
];

function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function compare(pages, query, rounds) {
  const contenders = [($) => select($, query), ($) => $(query)];
  const [ours, theirs] = contenders.map((find) => pages.reduce((sum, $) => sum + find($).length, 0));
  if (ours !== theirs) throw new Error(`${query}: select finds ${ours} elements, and cheerio ${theirs}`);
  const times = Array.from({ length: rounds }, () => contenders.map((find) => cpuMs(() => pages.forEach(find))));
  return [0, 1].map((index) => median(times.map((round) => round[index])));
}

function show(label, ours, theirs) {
  console.log(`  ${label.padEnd(24)} select ${ours.toFixed(1)} ms, cheerio ${theirs.toFixed(1)} ms CPU`);
}

export default {
  title: `select() beside cheerio's $(), on ${PAGES} parsed pages of java.util's documentation`,
  needs: { [JDK_DOCS]: 'openjdk-17-doc' },
  run({ rounds }) {
    const folder = `${JDK_DOCS}/java.base/java/util`;
    const names = readdirSync(folder).filter((name) => name.endsWith('.html'));
    const pages = names.slice(0, PAGES).map((name) => load(readFileSync(`${folder}/${name}`, 'utf8')));
    const totals = [0, 0];
    for (const query of QUERIES) {
      const [ours, theirs] = compare(pages, query, rounds);
      totals[0] += ours;
      totals[1] += theirs;
      show(query, ours, theirs);
    }
    show('all queries', ...totals);
    const nested = load(`${'<div>'.repeat(1000)}<p>`);
    show('1,000 nested divs', ...compare([nested], 'div div div div div p', rounds));
  },
};
