import { once } from 'node:events';
import type { Packed } from '../../model/threads/packed.js';
import { BatchRunner } from '../../spiders/BatchRunner.js';
import { Fetcher } from '../../spiders/Fetcher.js';
import { Outbox } from '../../spiders/Outbox.js';
import { type RequestBatch, type SpiderCommand, type SpiderTask, unpackFetch } from '../../spiders/protocol.js';

function unpacked({ site, atOnce, requests }: RequestBatch<Packed>): RequestBatch {
  return { site, atOnce, requests: requests.map(unpackFetch) };
}

/** A thread's one piscina task, which lasts as long as the crawl. */
export default async function serve({ setup, port }: SpiderTask): Promise<void> {
  const fetcher = new Fetcher(setup);
  const runner = new BatchRunner(fetcher, new Outbox((message) => port.postMessage(message)));
  port.on('message', (command: SpiderCommand) => {
    if ('batches' in command) runner.accept(command.batches.map(unpacked), command.lastSeen);
    else runner.cancel(command.cancel);
  });
  await once(port, 'close');
  await fetcher.close();
}
