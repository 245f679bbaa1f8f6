import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { besideWget2, WGET2_NEEDS } from '../besidePeer.js';
import { inScratch, JDK_DOCS } from '../measure.js';

/** Links to each file, and puts a `.gz` beside each page. A server that compressed as it went would hide the crawler's time. */
function precompress(from, to) {
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [original, copy] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) {
      mkdirSync(copy);
      precompress(original, copy);
    } else if (existsSync(original)) {
      symlinkSync(original, copy);
      if (copy.endsWith('.html')) writeFileSync(`${copy}.gz`, gzipSync(readFileSync(original)));
    }
  }
}

export default {
  title: 'the JDK 17 docs with TLS, compressed beforehand with gzip, beside wget2',
  needs: WGET2_NEEDS,
  run: ({ rounds }) =>
    inScratch((root) => {
      precompress(JDK_DOCS, root);
      return besideWget2({ rounds, root, secure: true });
    }),
};
