import { join } from 'node:path';
import { withGeneratedSites } from '../generated.js';
import { inScratch, inTurn, JSPIDER, measure } from '../measure.js';

/** A built checkout of another release, to run beside this one. */
const { OTHER_JSPIDER } = process.env;

export default {
  title: 'a one-page crawl, whole process, beside an empty Node program and the checkout in OTHER_JSPIDER',
  run: ({ rounds }) =>
    withGeneratedSites({ pages: 1, linksPerPage: 0 }, async ({ urls }) => {
      const crawlWith = (command) => () => inScratch((out) => measure([...command, urls[0], '--out', out, '--quiet']));
      const { jspider, other } = await inTurn(
        {
          jspider: crawlWith(JSPIDER),
          ...(OTHER_JSPIDER && { other: crawlWith([process.execPath, join(OTHER_JSPIDER, 'bin/jspider.js')]) }),
          node: () => measure([process.execPath, '--eval', '']),
        },
        rounds * 3,
      );
      if (other)
        console.log(`  jspider takes ${(jspider.seconds / other.seconds).toFixed(2)} times as long as the other`);
    }),
};
