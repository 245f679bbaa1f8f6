import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document } from '../../../../build/src/html/links/Document.js';
import { LinkResolver } from '../../../../build/src/html/links/LinkResolver.js';
import { JDK_DOCS, median } from '../measure.js';

function cpuSeconds(pages, read) {
  const resolver = new LinkResolver();
  const before = process.cpuUsage();
  for (const page of pages) read(new Document(page, resolver));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

export default {
  title: 'finding and resolving the links of the JDK 17 docs, from memory, on one thread',
  needs: { [JDK_DOCS]: 'openjdk-17-doc' },
  run({ rounds }) {
    const pages = readdirSync(JDK_DOCS, { recursive: true })
      .filter((file) => file.endsWith('.html'))
      .map((file) => ({
        url: `http://127.0.0.1/${file}`,
        body: readFileSync(join(JDK_DOCS, file)),
        mime: 'text/html',
      }));
    const megabytes = pages.reduce((sum, { body }) => sum + body.length, 0) / 1e6;
    const reads = { 'as a crawl does': (page) => page.scan(), 'with lines and text': (page) => page.details };
    for (const [name, read] of Object.entries(reads)) {
      const seconds = median(Array.from({ length: rounds }, () => cpuSeconds(pages, read)));
      console.log(`  ${name}: ${seconds.toFixed(2)} s CPU, ${Math.round(megabytes / seconds)} MB/s`);
    }
  },
};
