import { fileURLToPath } from 'node:url';
import { besidePeer, JDK_NEEDS } from '../besidePeer.js';

const SPIDER = fileURLToPath(new URL('../peers/scrapy_spider.py', import.meta.url));

export default {
  title: 'the JDK 17 docs, beside Scrapy',
  optional: true,
  needs: { ...JDK_NEEDS, '/usr/bin/scrapy': 'python3-scrapy' },
  run: () => besidePeer('Scrapy', (url) => ['/usr/bin/python3', SPIDER, url], { rounds: 1 }),
};
