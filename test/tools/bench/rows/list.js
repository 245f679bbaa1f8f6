import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defines } from '../../../support/cli.js';
import { bareServer, FILLER, found, NOT_FOUND } from '../generated.js';
import { crawlOnce, inScratch, inTurn } from '../measure.js';

const SITES = 200_000;
const PAGE = found(`<!doctype html><title>Home</title>${FILLER}`);

const urlOf = (site) => `http://127.${64 + (site >> 16)}.${(site >> 8) & 255}.${site & 255}/`;

const residentMegabytes = (pid) =>
  (/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] * 1024) / 1e6;

/** No process may listen on so many addresses, so one proxy answers for them all. */
async function crawlList(file) {
  let pages = 0;
  const proxy = bareServer((target, socket) => {
    const isPage = target.endsWith('/');
    if (isPage) pages++;
    socket.write(isPage ? PAGE : NOT_FOUND, 'latin1');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const { address, port } = proxy.address();
  const settings = defines({ 'jspider.proxy.use': true, 'jspider.proxy.host': address, 'jspider.proxy.port': port });
  const peaks = Array(5).fill(0);
  const sample = (pid) => {
    const fifth = Math.min(Math.floor((pages * 5) / SITES), 4);
    peaks[fifth] = Math.max(peaks[fifth], residentMegabytes(pid) || 0);
  };
  try {
    const run = await crawlOnce(['-i', file, '--depth', '0', ...settings], { sample });
    if (pages !== SITES) throw new Error(`${pages} pages were asked for, of ${SITES}`);
    console.log(`  peak in each fifth of the list: ${peaks.map(Math.round).join(', ')} MB`);
    return run;
  } finally {
    proxy.close();
  }
}

export default {
  title: `a list of ${SITES} sites, with robots.txt and one page of each`,
  run: () =>
    inScratch((scratch) => {
      const file = join(scratch, 'urls.txt');
      writeFileSync(file, Array.from({ length: SITES }, (_, site) => urlOf(site)).join('\n'));
      return inTurn({ jspider: () => crawlList(file) }, 1);
    }),
};
