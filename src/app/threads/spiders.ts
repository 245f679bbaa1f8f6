import { once } from 'node:events';
import { BatchRunner } from '../../spiders/BatchRunner.js';
import { Fetcher } from '../../spiders/Fetcher.js';

import { Outbox } from '../../spiders/Outbox.js';
import type { SpiderCommand, SpiderTask } from '../../spiders/protocol.js';

/** A thread's one piscina task, which lasts as long as the crawl. */
export default async function serve({ setup, port }: SpiderTask): Promise<void> {
  const fetcher = new Fetcher(setup);
  const runner = new BatchRunner(fetcher, new Outbox((message) => port.postMessage(message)));
  port.on('message', (command: SpiderCommand) => {
    if ('batches' in command) runner.accept(command.batches, command.lastSeen);
    else runner.cancel(command.cancel);
  });
  await once(port, 'close');
  await fetcher.close();
}
