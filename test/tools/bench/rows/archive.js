import { BROWSER, BROWSER_NEEDS, withShop } from '../applications.js';
import { inScratch, inTurn, JDK_DOCS, JSPIDER, measure, printRatio } from '../measure.js';
import { NGINX_NEEDS, withNginx } from '../nginx.js';

/** No job leaves the local server. */
const job =
  (url, ...words) =>
  () =>
    inScratch((out) =>
      measure([
        ...JSPIDER,
        url,
        ...words,
        '-q',
        '-o',
        out,
        '-D',
        'site.assets=false',
        '-D',
        `jspider.render.browser=${BROWSER}`,
      ]),
    );

async function beside(title, url, download, rounds) {
  console.log(`  ${title}`);
  printRatio(
    await inTurn({ archive: job(url, 'archive'), download: job(url, ...download) }, rounds),
    'archive',
    'download',
  );
}

export default {
  title: "archive beside download: the JDK's docs, and a Vue application of 200 routes",
  optional: true,
  needs: { ...BROWSER_NEEDS, [JDK_DOCS]: 'openjdk-17-doc', ...NGINX_NEEDS },
  async run({ rounds }) {
    await withNginx(JDK_DOCS, ({ url }) => beside('the JDK 17 docs', url, ['download'], rounds));
    await withShop({ count: 200 }, (url) => beside('the Vue application', url, ['download', '--render'], rounds));
  },
};
