import { readFileSync } from 'node:fs';
import { browserProcesses } from '../../../features/render/processes.js';
import { launch } from '../../../support/cli.js';
import { BROWSER_NEEDS, renderFlags, withShop } from '../applications.js';
import { inScratch, median } from '../measure.js';

const PAGES = Number(process.env.RENDER_PAGES ?? 2000);
const PARTS = 4;
const SAMPLE_EVERY = 25;

/** A page of memory that several processes share counts once in their sum. */
function megabytesOf(pid) {
  try {
    return (Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'latin1'))[1]) * 1024) / 1e6;
  } catch {
    return 0;
  }
}

async function sampleCrawl(out) {
  const samples = [];
  let [pages, crawler] = [0, undefined];
  const onItem = () => {
    if (++pages % SAMPLE_EVERY !== 0) return;
    const browser = browserProcesses(out).reduce((sum, { pid }) => sum + megabytesOf(pid), 0);
    samples.push({ jspider: megabytesOf(crawler.child.pid), browser });
  };
  const { code, stderr } = await withShop({ count: PAGES, latencyMs: 0, onItem }, (url) => {
    crawler = launch([url, '--out', out, '--quiet', ...renderFlags(4)], { timeout: 1_800_000 });
    return crawler.ended;
  });
  if (code !== 0 || pages !== PAGES) throw new Error(`exit ${code} after ${pages} of ${PAGES} pages: ${stderr}`);
  return samples;
}

export default {
  title: `memory over ${PAGES} rendered pages in 4 tabs, as the median and the peak of each quarter`,
  needs: BROWSER_NEEDS,
  async run() {
    const samples = await inScratch(sampleCrawl);
    const size = samples.length / PARTS;
    const parts = Array.from({ length: PARTS }, (_, part) => samples.slice(part * size, (part + 1) * size));
    for (const name of ['jspider', 'browser']) {
      const figures = parts.map((part) => part.map((sample) => Math.round(sample[name])));
      console.log(`  ${name}: ${figures.map((part) => `${median(part)} (${Math.max(...part)})`).join(', ')} MB`);
    }
  },
};
