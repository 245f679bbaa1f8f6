import { JDK_NEEDS } from '../besidePeer.js';
import { crawlOnce, inScratch, inTurn, JDK_DOCS, JSPIDER, measure, printRatio } from '../measure.js';
import { withNginx } from '../nginx.js';

export default {
  title: 'a refresh of the JDK 17 docs in which nothing has changed, beside a first crawl',
  needs: JDK_NEEDS,
  run: ({ rounds }) =>
    withNginx(JDK_DOCS, ({ url, takeLog }) =>
      inScratch(async (out) => {
        const counted = async (run) => ({ ...(await run), requests: takeLog().length });
        const refresh = () => counted(measure([...JSPIDER, url, '--out', out, '--quiet']));
        await refresh();
        const results = await inTurn({ first: () => counted(crawlOnce([url])), refresh }, rounds);
        console.log(`  requests: first ${results.first.requests}, refresh ${results.refresh.requests}`);
        printRatio(results, 'refresh', 'first');
      }),
    ),
};
