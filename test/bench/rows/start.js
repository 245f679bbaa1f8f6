import { withGeneratedSites } from '../generated.js';
import { inScratch, inTurn, JSPIDER, measure } from '../measure.js';

export default {
  title: 'a one-page crawl, whole process, beside an empty Node program',
  run: ({ rounds }) =>
    withGeneratedSites({ pages: 1, linksPerPage: 0 }, ({ urls }) =>
      inTurn(
        {
          jspider: () => inScratch((out) => measure([...JSPIDER, urls[0], '--out', out, '--quiet'])),
          node: () => measure([process.execPath, '--eval', '']),
        },
        rounds * 3,
      ),
    ),
};
