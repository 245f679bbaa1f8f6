import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { crawlOnce, inScratch, inTurn, measure, printRatio } from '../measure.js';

const LOOP = fileURLToPath(new URL('../peers/documents.js', import.meta.url));
const MANUALS = {
  '/usr/share/doc/bzip2/manual.pdf.gz': 'bzip2-doc',
  '/usr/share/doc/debian-policy/policy.pdf.gz': 'debian-policy',
  '/usr/share/doc/fontconfig/fontconfig-user.pdf.gz': 'fontconfig',
  '/usr/share/doc/nettle-dev/nettle.pdf.gz': 'nettle-dev',
};

async function compare(folder, rounds) {
  for (const [path, name] of Object.entries(MANUALS))
    writeFileSync(join(folder, `${name}.pdf`), gunzipSync(readFileSync(path)));
  writeFileSync(
    join(folder, 'index.html'),
    Object.values(MANUALS)
      .map((name) => `<a href=${name}.pdf>${name}</a>`)
      .join(' '),
  );
  const loop = (who) => () => measure([process.execPath, LOOP, who, folder]);
  const results = await inTurn(
    { convertDocument: loop('jspider'), job: () => crawlOnce([folder, 'markdown']), liteparse: loop('liteparse') },
    rounds,
  );
  printRatio(results, 'convertDocument', 'liteparse');
  printRatio(results, 'job', 'liteparse');
}

export default {
  title: 'four PDF manuals as Markdown, beside the library that reads them',
  needs: MANUALS,
  run: ({ rounds }) => inScratch((folder) => compare(folder, rounds)),
};
