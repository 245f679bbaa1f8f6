import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { JDK_NEEDS } from '../besidePeer.js';
import { inScratch, inTurn, JDK_DOCS, JSPIDER, measure } from '../measure.js';
import { withNginx } from '../nginx.js';

const PLUGIN = `export default {
  name: 'headings',
  think: (page) => page.emit('headings', { url: page.url, text: page.$('h1, h2, h3').text() }),
};`;

export default {
  title: 'a plugin that uses cheerio on 2,000 pages of the JDK 17 docs, with one thinker and with two',
  needs: JDK_NEEDS,
  run: ({ rounds }) =>
    withNginx(JDK_DOCS, async ({ url }) => {
      const withThinkers = (count) => () =>
        inScratch((scratch) => {
          const plugin = join(scratch, 'headings.mjs');
          writeFileSync(plugin, PLUGIN);
          const settings = ['-D', `jspider.threads.thinkers.count=${count}`, '-D', 'jspider.limit.pages=2000'];
          return measure([...JSPIDER, url, '--out', scratch, '--quiet', '--plugin', plugin, ...settings]);
        });
      const { one, two } = await inTurn({ one: withThinkers(1), two: withThinkers(2) }, Math.min(rounds, 3));
      console.log(`  two are ${(one.seconds / two.seconds).toFixed(2)} times as fast`);
    }),
};
