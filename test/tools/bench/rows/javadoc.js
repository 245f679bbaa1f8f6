import { once } from 'node:events';
import { join } from 'node:path';
import { launch } from '../../../support/cli.js';
import { JSOUP_NEEDS, jsoupParse } from '../jsoup.js';
import { crawlOnce, inScratch, inTurn, JDK_DOCS, JSPIDER, measure, median, printRatio } from '../measure.js';
import { withNginx } from '../nginx.js';

const QUERIES = [
  ...['HashMap', 'java.util.Map.Entry', 'String#replace', 'Map#put(K,V)', 'ArrayList#stream', 'Integer%MAX_VALUE'],
  ...['jtable#setsize', 'ConcurentHashMap', 'parseInt'],
];
const QUERY_ROUNDS = 20;

/** Serves the index in `out`, and resolves to its size and the milliseconds that each query took over HTTP. */
async function timeQueries(out) {
  const server = launch(['javadoc', 'serve', '--out', out, '--port', '0']);
  try {
    const failed = server.ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
    const url = (await Promise.race([once(server.child.stdout, 'data'), failed]))[0].trim();
    const [{ name, types, members }] = await (await fetch(`${url}javadocs`)).json();
    const times = [];
    for (const query of Array(QUERY_ROUNDS).fill(QUERIES).flat()) {
      const started = performance.now();
      const results = await (await fetch(`${url}index?${new URLSearchParams({ javadoc: name, query })}`)).json();
      times.push(performance.now() - started);
      if (!(results.length > 0)) throw new Error(`${query} found nothing`);
    }
    return { types, members, times };
  } finally {
    server.child.kill();
    await server.ended;
  }
}

async function compare(url, scratch, rounds) {
  const out = join(scratch, 'index');
  const results = await inTurn(
    {
      jspider: () => crawlOnce([url, 'javadoc']),
      jsoup: jsoupParse(scratch),
    },
    rounds,
  );
  printRatio(results, 'jspider', 'jsoup');
  const { jsoup } = results;
  await measure([...JSPIDER, url, 'javadoc', '--out', out, '--quiet']);
  const { types, members, times } = await timeQueries(out);
  if (types !== Number(jsoup.stdout)) throw new Error(`jspider indexed ${types} types; jsoup parsed ${jsoup.stdout}`);
  console.log(`  ${types} types, ${members} members`);
  console.log(`  a served query: median ${median(times).toFixed(1)} ms, slowest ${Math.max(...times).toFixed(1)} ms`);
}

export default {
  title: "the JDK 17 Javadoc index over HTTP, beside jsoup's bare parse of the same pages from disk",
  needs: JSOUP_NEEDS,
  run: ({ rounds }) => withNginx(JDK_DOCS, ({ url }) => inScratch((scratch) => compare(url, scratch, rounds))),
};
