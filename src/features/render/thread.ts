import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { Rpc } from '../../model/threads/rpc.js';
import { Chromium } from './Chromium.js';
import { type BrowserSetup, failure, type RenderHost, type RenderService } from './protocol.js';
import { because } from './reasons.js';

const rpc = new Rpc<RenderHost>(parentPort as MessagePort);
const warned = new Set<string>();
const host: RenderHost = {
  load: rpc.remote.load,
  permitSocket: rpc.remote.permitSocket,
  refuseMessage: rpc.remote.refuseMessage,
  acceptCookies: rpc.remote.acceptCookies,
  warn(message): void {
    if (!warned.has(message)) void rpc.remote.warn(message);
    warned.add(message);
  },
};
let running: Promise<Chromium> | undefined;

/** The running browser. One that has crashed is replaced. */
async function browser(): Promise<Chromium> {
  running ??= Chromium.launch(workerData as BrowserSetup, host);
  const asked = running;
  const chromium = await asked;
  if (chromium.isAlive) return chromium;
  host.warn('The browser crashed, and was replaced.');
  if (running === asked) running = chromium.close().then(() => Chromium.launch(workerData as BrowserSetup, host));
  return running;
}

rpc.serve({
  async render(task) {
    let result = await (await browser()).render(task);
    // A password is sent only once.
    if (!task.login) result ??= await (await browser()).render(task);
    return result ?? failure('crash', because('render.browserCrash'));
  },
  async release(owner) {
    await (await running)?.release(owner);
  },
  async close() {
    const last = running;
    running = new Promise(() => undefined);
    await (await last)?.close();
  },
} satisfies RenderService);
