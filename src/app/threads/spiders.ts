import { once } from 'node:events';
import { BatchRunner } from '../../spiders/BatchRunner.js';
import { Fetcher } from '../../spiders/Fetcher.js';
import { HeldBodies } from '../../spiders/HeldBodies.js';
import { Outbox } from '../../spiders/Outbox.js';
import type { SpiderCommand, SpiderTask } from '../../spiders/protocol.js';

/** A thread's one piscina task, which lasts as long as the crawl. */
export default async function serve({ thread, setup, port }: SpiderTask): Promise<void> {
  const bodies = new HeldBodies(thread);
  const fetcher = new Fetcher(setup);
  const runner = new BatchRunner(fetcher, new Outbox((message) => port.postMessage(message)), bodies);
  port.on('message', (command: SpiderCommand) => {
    if ('batches' in command) runner.accept(command.batches, command.lastSeen);
    else if ('cancel' in command) runner.cancel(command.cancel);
    else bodies.release(command.release, command.port);
  });
  await once(port, 'close');
  await fetcher.close();
}
