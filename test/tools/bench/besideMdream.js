import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inScratch, inTurn, JSPIDER, measure, printRatio } from './measure.js';
import { NGINX_NEEDS, withNginx } from './nginx.js';

const PEER_FOLDER = resolve(process.env.MDREAM_DIR ?? '.');
const LOOP = fileURLToPath(new URL('peers/mdream.js', import.meta.url));

/** Converts into an empty folder on disk, and counts the files. */
const convertWith = (commandFor) => () =>
  inScratch(async (folder) => {
    const run = await measure(commandFor(folder));
    return { ...run, files: readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.md')).length };
  });

/** A row for the whole `markdown` job on the site in `root`, which Debian's package `debian` installs. */
export const besideMdream = (name, root, debian) => ({
  title: `${name} as Markdown, with the search index, beside a loop over their files with mdream`,
  needs: { [root]: debian, ...NGINX_NEEDS, [`${PEER_FOLDER}/node_modules/mdream`]: 'mdream' },
  run: ({ rounds }) =>
    withNginx(root, async ({ url }) => {
      const results = await inTurn(
        {
          jspider: convertWith((folder) => [...JSPIDER, url, 'markdown', '--quiet', '--out', folder]),
          mdream: convertWith((folder) => [process.execPath, LOOP, PEER_FOLDER, root, folder]),
        },
        rounds,
      );
      console.log(`  files: jspider ${results.jspider.files}, mdream ${results.mdream.files}`);
      printRatio(results, 'jspider', 'mdream');
    }),
});
