// Saves a PNG of each content page. The browser takes one of every page, since only the run's end shows which those are.

import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { Plugin } from '../../src/index.js';

const MOST_NAME_BYTES = 120;

/** One folder for each host. The hash keeps apart the pages whose names are alike, on any file system. */
function fileOf(url: string): string {
  const { host, origin } = new URL(url);
  const words = percentDecode(url.slice(origin.length)).match(/[\p{L}\p{N}]+/gu) ?? ['index'];
  const name = Buffer.from(words.join('-')).toString('utf8', 0, MOST_NAME_BYTES).replaceAll('\ufffd', '');
  const hash = createHash('sha256').update(url).digest('hex').slice(0, 8);
  return `screenshots/${host.replace(/[^\w.-]/g, '_')}/${name}-${hash}.png`;
}

export default {
  name: 'screenshots',
  screenshots: true,
  contentOnly: () => [],
  async finish({ crawl, output, outDir, emit, log }): Promise<void> {
    const outdated = new Set(output.list());
    let count = 0;
    for await (const { url, file: kept } of crawl.records<{ url: string; file: string }>('captures')) {
      if ((await crawl.resource(url))?.leftOut !== undefined) continue;
      const file = fileOf(url);
      outdated.delete(await output.write(file, createReadStream(join(outDir, kept))));
      emit('screenshots', { url, file });
      count++;
    }
    for (const path of outdated) output.remove(path);
    if (count === 0) log.warn('No screenshot was taken: the browser ran no content page.');
    else log.info(`Saved ${count === 1 ? '1 screenshot' : `${count} screenshots`} in ${join(outDir, 'screenshots')}`);
  },
} satisfies Plugin;
