import { JDK_NEEDS } from '../besidePeer.js';
import { crawlOnce, inTurn, JDK_DOCS, OTHER, printRatio } from '../measure.js';
import { withNginx } from '../nginx.js';

export default {
  title: 'an audit of the JDK 17 docs, beside a plain crawl and the audit of the checkout in OTHER_JSPIDER',
  needs: JDK_NEEDS,
  run: ({ rounds }) =>
    withNginx(JDK_DOCS, async ({ url }) => {
      const auditWith = (command) => () => crawlOnce([url, 'audit'], { command, codes: [0, 1] });
      const results = await inTurn(
        { crawl: () => crawlOnce([url]), audit: auditWith(), ...(OTHER && { other: auditWith(OTHER) }) },
        rounds,
      );
      console.log(`  ${results.audit.stdout.trim().split('\n').at(-1)}`);
      printRatio(results, 'audit', 'crawl');
      if (OTHER) printRatio(results, 'audit', 'other');
    }),
};
