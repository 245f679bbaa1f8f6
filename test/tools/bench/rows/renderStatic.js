import { JDK_NEEDS } from '../besidePeer.js';
import { inScratch, inTurn, JDK_DOCS, JSPIDER, measure } from '../measure.js';
import { withNginx } from '../nginx.js';

/** It ends at once, so a crawl that started a browser would fail. */
const NO_BROWSER = '/bin/false';

export default {
  title: 'the JDK 17 docs, whose pages have scripts and need none, with --render and without',
  needs: JDK_NEEDS,
  run: ({ rounds }) =>
    withNginx(JDK_DOCS, async ({ url }) => {
      const crawl = (flags) => () => inScratch((out) => measure([...JSPIDER, url, '--out', out, '--quiet', ...flags]));
      const { plain, render } = await inTurn(
        { plain: crawl([]), render: crawl(['--render', '-D', `jspider.render.browser=${NO_BROWSER}`]) },
        rounds,
      );
      console.log(
        `  --render takes ${(render.seconds / plain.seconds).toFixed(2)} times as long, and starts no browser`,
      );
    }),
};
