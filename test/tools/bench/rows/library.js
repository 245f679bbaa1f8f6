import { fileURLToPath } from 'node:url';
import { JDK_NEEDS } from '../besidePeer.js';
import { crawlOnce, inTurn, JDK_DOCS, measure, printRatio } from '../measure.js';
import { withNginx } from '../nginx.js';

const PROGRAM = fileURLToPath(new URL('../peers/library.js', import.meta.url));

export default {
  title: 'a loop over crawl() that takes the body of each page of the JDK 17 docs, beside the command',
  needs: JDK_NEEDS,
  run: ({ rounds }) =>
    withNginx(JDK_DOCS, async ({ url }) => {
      const results = await inTurn(
        { 'crawl()': () => measure([process.execPath, PROGRAM, url]), command: () => crawlOnce([url]) },
        rounds,
      );
      console.log(`  crawl() gave ${results['crawl()'].stdout.trim()}`);
      printRatio(results, 'crawl()', 'command');
    }),
};
