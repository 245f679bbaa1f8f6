import { once } from 'node:events';
import { Fetcher } from '../../spiders/Fetcher.js';
import { HeldBodies } from '../../spiders/HeldBodies.js';
import { PermitRunner } from '../../spiders/PermitRunner.js';
import type { Order, SpiderTask } from '../../spiders/protocol.js';
import { Reporter } from '../../spiders/Reporter.js';

/** A thread's one piscina task, which lasts as long as the crawl. */
export default async function serve({ thread, setup, port }: SpiderTask): Promise<void> {
  const bodies = new HeldBodies(thread);
  const fetcher = new Fetcher(setup);
  const runner = new PermitRunner(fetcher, new Reporter((report) => port.postMessage(report)), bodies);
  port.on('message', (order: Order) => {
    if ('permits' in order) runner.accept(order.permits, order.heard);
    else if ('recall' in order) runner.recall(order.recall);
    else bodies.release(order.release, order.port);
  });
  await once(port, 'close');
  await fetcher.close();
}
