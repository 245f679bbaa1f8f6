import { JDK_NEEDS } from '../besidePeer.js';
import { crawlByThread, printThreads } from '../byThread.js';
import { inTurn, JDK_DOCS, OTHER, printRatio } from '../measure.js';
import { withNginx } from '../nginx.js';

export default {
  title: "a plain crawl's CPU on the JDK 17 docs, by thread, beside the checkout in OTHER_JSPIDER",
  needs: JDK_NEEDS,
  run: ({ rounds }) =>
    withNginx(JDK_DOCS, async ({ url }) => {
      const results = await inTurn(
        {
          jspider: () => crawlByThread([url]),
          ...(OTHER && { other: () => crawlByThread([url], { command: OTHER }) }),
        },
        rounds,
      );
      printThreads(results);
      if (OTHER) printRatio(results, 'jspider', 'other');
    }),
};
