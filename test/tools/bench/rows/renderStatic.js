import { BROWSER, BROWSER_NEEDS } from '../applications.js';
import { JDK_NEEDS } from '../besidePeer.js';
import { inScratch, inTurn, JDK_DOCS, JSPIDER, measure } from '../measure.js';
import { withNginx } from '../nginx.js';

export default {
  title: 'the JDK 17 docs, whose pages have scripts and need none, with --render and without',
  needs: { ...JDK_NEEDS, ...BROWSER_NEEDS },
  run: ({ rounds }) =>
    withNginx(JDK_DOCS, async ({ url }) => {
      const crawl = (flags) => () => inScratch((out) => measure([...JSPIDER, url, '--out', out, '--quiet', ...flags]));
      const { plain, render } = await inTurn(
        { plain: crawl([]), render: crawl(['--render', '-D', `jspider.render.browser=${BROWSER}`]) },
        rounds,
      );
      console.log(`  --render takes ${(render.seconds / plain.seconds).toFixed(2)} times as long, with its samples`);
    }),
};
