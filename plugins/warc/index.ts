import type { Crawl, Plugin } from '../../src/index.js';
import { keptIn } from './exchanges.js';
import { writeWarc } from './writeWarc.js';

/** The same for all processes of one run, so a resumed run replaces its own file, and no other run does. */
async function filenameOf(crawl: Crawl): Promise<string | undefined> {
  for await (const { body } of keptIn(crawl, false)) {
    return `jspider-${new Date(body.fetchedAt).toISOString().replace(/\D/g, '')}-${crawl.run}.warc.gz`;
  }
  return undefined;
}

export default {
  name: 'warc',
  bodies: true,
  subrequests: true,
  async finish(context): Promise<void> {
    const { crawl, output, log } = context;
    const filename = await filenameOf(crawl);
    if (filename === undefined) return log.warn('No WARC file is written: this crawl holds no response.');
    const warc = writeWarc(context, keptIn(crawl, false), { filename });
    log.info(`Wrote ${await output.write(filename, warc, { keep: true })}`);
  },
} satisfies Plugin;
