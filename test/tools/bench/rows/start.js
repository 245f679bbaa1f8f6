import { withGeneratedSites } from '../generated.js';
import { crawlOnce, inTurn, measure, OTHER, printRatio } from '../measure.js';

export default {
  title: 'a one-page crawl, whole process, beside an empty Node program and the checkout in OTHER_JSPIDER',
  run: ({ rounds }) =>
    withGeneratedSites({ pages: 1, linksPerPage: 0 }, async ({ urls }) => {
      const results = await inTurn(
        {
          jspider: () => crawlOnce(urls),
          ...(OTHER && { other: () => crawlOnce(urls, { command: OTHER }) }),
          node: () => measure([process.execPath, '--eval', '']),
        },
        rounds * 3,
      );
      if (OTHER) printRatio(results, 'jspider', 'other');
    }),
};
