import { SearchIndex, search } from '../../../../build/plugins/search/lookup.js';
import { inScratch, JSPIDER, measure, median } from '../measure.js';
import { KEPT_ASIDE, TUNING } from '../search/questions.js';

const PYTHON_DOCS = '/usr/share/doc/python3.11/html';

function score(out, label, questions) {
  const times = [];
  const places = questions.map(([query, ...pages]) => {
    const started = performance.now();
    const results = search([out], query, 10);
    times.push(performance.now() - started);
    return results.findIndex(({ url }) => pages.includes(new URL(url).pathname.slice(1, -'.html'.length)));
  });
  const within = (count) => places.filter((place) => place >= 0 && place < count).length;
  console.log(`  ${label}: of ${questions.length} queries, ${within(3)} in the first three and ${within(1)} first`);
  console.log(`    median ${median(times).toFixed(1)} ms, slowest ${Math.max(...times).toFixed(1)} ms`);
}

async function run(out) {
  await measure([...JSPIDER, PYTHON_DOCS, 'markdown', '--out', out, '--quiet']);
  console.log(`  ${SearchIndex.read(out, (index) => index.count(''))} pages`);
  // A server's first query also compiles the code.
  search([out], 'a first query', 10);
  score(out, 'tuned on', TUNING);
  score(out, 'kept aside', KEPT_ASIDE);
}

export default {
  title: 'questions and identifiers on the Python docs: where the right page comes, and how soon',
  needs: { [PYTHON_DOCS]: 'python3.11-doc' },
  run: () => inScratch(run),
};
