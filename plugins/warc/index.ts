import { Readable } from 'node:stream';
import type { Body, Crawl, Plugin } from '../../src/index.js';
import { exchangeRecords, infoRecord } from './records.js';

/** Node compresses on its own threads, so several records can be under way. */
const AT_ONCE = 8;

interface Exchange {
  url: string;
  method: string;
  body: Body;
}

async function* exchangesOf(crawl: Crawl): AsyncIterable<Exchange> {
  for await (const { url, method, requestId, status, stale } of crawl.resources()) {
    const body = status === null || stale ? undefined : await crawl.body(url, requestId);
    // After a failure, the store may still hold an earlier run's response.
    if (body?.status === status) yield { url, method, body };
  }
}

/** The same for all processes of one run, so a resumed run replaces its own file, and no other run does. */
async function filenameOf(crawl: Crawl): Promise<string | undefined> {
  for await (const { body } of exchangesOf(crawl)) {
    return `jspider-${new Date(body.fetchedAt).toISOString().replace(/\D/g, '')}-${crawl.run}.warc.gz`;
  }
  return undefined;
}

async function* archive(crawl: Crawl, filename: string): AsyncIterable<Buffer> {
  const info = infoRecord(filename, crawl.baseUrl);
  yield* await info.compress();
  const compress = async ({ url, method, body }: Exchange): Promise<unknown[]> =>
    Promise.all((await exchangeRecords(url, body, info, method)).map((record) => record.compress()));
  for await (const records of Readable.from(exchangesOf(crawl)).map(compress, { concurrency: AT_ONCE })) {
    for (const record of records) yield* record;
  }
}

export default {
  name: 'warc',
  bodies: true,
  async finish({ crawl, output, log }): Promise<void> {
    const filename = await filenameOf(crawl);
    if (filename === undefined) log.warn('No WARC file is written: this crawl holds no response.');
    else log.info(`Wrote ${await output.write(filename, archive(crawl, filename), { keep: true })}`);
  },
} satisfies Plugin;
