import { JDK_NEEDS } from '../besidePeer.js';
import { inScratch, inTurn, JDK_DOCS, JSPIDER, measure } from '../measure.js';
import { withNginx } from '../nginx.js';

const timed = (args, codes) => () =>
  inScratch((out) => measure([...JSPIDER, ...args, '--out', out, '--quiet'], { codes }));

export default {
  title: 'an audit of the JDK 17 docs, beside a plain crawl',
  needs: JDK_NEEDS,
  run: ({ rounds }) =>
    withNginx(JDK_DOCS, async ({ url }) => {
      const { crawl, audit } = await inTurn({ crawl: timed([url], [0]), audit: timed([url, 'audit'], [0, 1]) }, rounds);
      console.log(`  ${audit.stdout.trim().split('\n').at(-1)}`);
      console.log(`  the audit takes ${(audit.seconds / crawl.seconds).toFixed(2)} times as long`);
    }),
};
