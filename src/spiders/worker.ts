import { once } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import { Fetcher } from './Fetcher.js';
import { HeldBodies } from './HeldBodies.js';
import { PermitRunner } from './PermitRunner.js';
import type { Order, SpiderSetup } from './protocol.js';
import { Reporter } from './Reporter.js';

export interface SpiderTask {
  thread: number;
  setup: SpiderSetup;
  port: MessagePort;
}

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
