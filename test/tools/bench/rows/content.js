import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { mainContent } from '../../../../build/src/html/content/index.js';
import { parseHtml } from '../../../../build/src/html/tree/parseHtml.js';
import { JDK_DOCS, median, PYTHON_DOCS } from '../measure.js';

const PEER_FOLDER = resolve(process.env.READABILITY_DIR ?? '.');
const SITES = {
  Python: [PYTHON_DOCS, 'python3.11-doc'],
  PostgreSQL: ['/usr/share/doc/postgresql-doc-15/html', 'postgresql-doc-15'],
  JDK: [JDK_DOCS, 'openjdk-17-doc'],
};
const PAGES = 40;

function sample(folder) {
  const names = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.html'))
    .sort();
  return Array.from({ length: PAGES }, (_, n) =>
    readFileSync(`${folder}/${names[Math.floor(((n + 0.5) * names.length) / PAGES)]}`),
  );
}

/** From a page's bytes to the text of its content, parsing included. */
function contenders() {
  const require = createRequire(`${PEER_FOLDER}/`);
  const { Readability } = require('@mozilla/readability');
  const { parseHTML } = require('linkedom');
  return [
    (page) => mainContent(parseHtml(page)).text,
    (page) => new Readability(parseHTML(page.toString()).document).parse()?.textContent ?? '',
  ];
}

function cpuSeconds(pages, extract) {
  const before = process.cpuUsage();
  const read = pages.filter((page) => extract(page).length > 0).length;
  const { user, system } = process.cpuUsage(before);
  if (read < 0.9 * pages.length) throw new Error(`only ${read} of ${pages.length} pages gave any text`);
  return (user + system) / 1e6;
}

function show(label, pages, [ours, theirs]) {
  const rates = `jspider ${(pages / ours).toFixed(0)}, Readability ${(pages / theirs).toFixed(0)} pages a CPU second`;
  console.log(`  ${label.padEnd(12)} ${rates}: ${(theirs / ours).toFixed(1)} times as many`);
}

export default {
  title: `main content beside Readability on linkedom, on ${PAGES} pages each of three manuals`,
  needs: {
    ...Object.fromEntries(Object.values(SITES)),
    [`${PEER_FOLDER}/node_modules/@mozilla/readability`]: '@mozilla/readability',
    [`${PEER_FOLDER}/node_modules/linkedom`]: 'linkedom',
  },
  run({ rounds }) {
    const extractors = contenders();
    const sites = Object.entries(SITES).map(([name, [folder]]) => ({ name, pages: sample(folder) }));
    // A crawl runs long enough for the compiler to warm up.
    for (const extract of extractors) for (const { pages } of sites) cpuSeconds(pages, extract);
    const totals = [0, 0];
    for (const { name, pages } of sites) {
      const seconds = extractors.map((extract) =>
        median(Array.from({ length: rounds }, () => cpuSeconds(pages, extract))),
      );
      show(name, PAGES, seconds);
      for (const side of [0, 1]) totals[side] += seconds[side];
    }
    show('all', PAGES * sites.length, totals);
  },
};
