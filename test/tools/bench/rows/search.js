import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SearchIndex, search } from '../../../../build/plugins/search/lookup.js';
import { buildIndex } from '../../../../build/plugins/search/write/buildIndex.js';
import { inScratch, JSPIDER, measure, median, PYTHON_DOCS } from '../measure.js';
import { IDENTIFIERS, QUESTIONS } from '../search/questions.js';

const PAGE_LENGTH = 4000;

function score(out, label, questions) {
  const places = questions.map(([query, ...pages]) =>
    search([out], query, 10).findIndex(({ url }) => pages.includes(new URL(url).pathname.slice(1, -'.html'.length))),
  );
  const within = (count) => places.filter((place) => place >= 0 && place < count).length;
  console.log(`  ${label}: of ${questions.length} queries, ${within(3)} in the first three and ${within(1)} first`);
}

/** The second round counts, as in a server whose code is compiled. */
function time(out) {
  const round = () =>
    [...QUESTIONS, ...IDENTIFIERS].map(([query]) => {
      const started = performance.now();
      search([out], query, 10);
      return performance.now() - started;
    });
  round();
  const times = round();
  const pages = SearchIndex.read(out, (index) => index.count('')).toLocaleString('en');
  console.log(`  ${pages} pages: median ${median(times).toFixed(1)} ms, slowest ${Math.max(...times).toFixed(1)} ms`);
}

/** Indexes the text as that many short pages, beginning again when it is used up. */
async function enlarge(text, out, count) {
  async function* records(collection) {
    for (let page = 0; collection === 'documents' && page < count; page++) {
      const start = (page * PAGE_LENGTH) % (text.length - PAGE_LENGTH);
      const markdown = text.slice(start, start + PAGE_LENGTH);
      yield { url: `http://a.test/${page}`, title: `Page ${page}`, words: 0, markdown };
    }
  }
  mkdirSync(out);
  const started = performance.now();
  await buildIndex({ records }, join(out, 'search.sqlite'));
  console.log(`  ${(count * PAGE_LENGTH) / 1e6} MB indexed in ${((performance.now() - started) / 1000).toFixed(1)} s`);
}

async function run(scratch) {
  const out = join(scratch, 'python');
  await measure([...JSPIDER, PYTHON_DOCS, 'markdown', '--out', out, '--quiet']);
  score(out, 'questions', QUESTIONS);
  score(out, 'identifiers', IDENTIFIERS);
  time(out);
  const text = readFileSync(join(out, 'llms-full.txt'), 'utf8');
  for (const count of [29_000, 290_000]) {
    await enlarge(text, join(scratch, `${count}`), count);
    time(join(scratch, `${count}`));
  }
}

export default {
  title: 'questions and identifiers on the Python docs: where the right page comes, and how soon in larger indexes',
  needs: { [PYTHON_DOCS]: 'python3.11-doc' },
  run: () => inScratch(run),
};
