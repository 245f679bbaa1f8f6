import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { inScratch, inTurn, JDK_DOCS, JSPIDER, measure, printRatio } from '../measure.js';
import { NGINX_NEEDS, withNginx } from '../nginx.js';

const WGET2 = '/usr/bin/wget2';
/** What wget2 exits with when some link is a 404. */
const SERVER_ERROR = 8;

/** Mirrors into an empty folder on disk, and counts the pages that arrived. */
const mirrorWith = (commandFor, options) => () =>
  inScratch(async (folder) => {
    const run = await measure(commandFor(folder), options);
    return { ...run, pages: readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html')).length };
  });

export default {
  title: "mirror the JDK's docs, beside wget2 -r -k -p",
  needs: { [JDK_DOCS]: 'openjdk-17-doc', ...NGINX_NEEDS, [WGET2]: 'wget2' },
  run: ({ rounds }) =>
    withNginx(JDK_DOCS, async ({ url }) => {
      // Neither leaves the local server.
      const ours = (folder) => [
        ...JSPIDER,
        url,
        'download',
        '-q',
        '-D',
        'site.assets=false',
        '-o',
        join(folder, 'out'),
      ];
      const theirs = (folder) => [WGET2, '-q', '-r', '-l', '0', '-k', '-p', '--max-threads=8', '-P', folder, url];
      const results = await inTurn(
        { jspider: mirrorWith(ours), wget2: mirrorWith(theirs, { codes: [0, SERVER_ERROR] }) },
        rounds,
      );
      console.log(`  pages saved: jspider ${results.jspider.pages}, wget2 ${results.wget2.pages}`);
      printRatio(results, 'jspider', 'wget2');
    }),
};
