import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { besidePeer, JDK_NEEDS } from '../besidePeer.js';

const CRAWLER = fileURLToPath(new URL('../peers/crawlee.js', import.meta.url));
const FOLDER = resolve(process.env.CRAWLEE_DIR ?? '../crawlee');

export default {
  title: "the JDK 17 docs, beside Crawlee's CheerioCrawler",
  optional: true,
  needs: { ...JDK_NEEDS, [`${FOLDER}/node_modules/@crawlee/cheerio`]: '@crawlee/cheerio in the folder CRAWLEE_DIR' },
  run: () => besidePeer('Crawlee', (url) => [process.execPath, CRAWLER, FOLDER, url], { rounds: 1 }),
};
