import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { besideWget2, WGET2_NEEDS } from '../besidePeer.js';
import { inScratch, JDK_DOCS } from '../measure.js';

const COPIES = 10;

export default {
  title: `${COPIES} copies of the JDK 17 docs on one site, beside wget2`,
  needs: WGET2_NEEDS,
  run: ({ rounds }) =>
    inScratch((root) => {
      const names = Array.from({ length: COPIES }, (_, copy) => `copy${copy}`);
      for (const name of names) symlinkSync(JDK_DOCS, join(root, name));
      writeFileSync(
        join(root, 'index.html'),
        names.map((name) => `<a href="${name}/index.html">${name}</a>`).join('\n'),
      );
      return besideWget2({ rounds, root });
    }),
};
