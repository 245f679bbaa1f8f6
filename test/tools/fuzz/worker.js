import { parentPort } from 'node:worker_threads';
import { growthOf, msToRead } from './judge.js';
import { TARGETS } from './targets.js';

async function faultIn({ target, text, shape, size }) {
  try {
    if (shape) return await growthOf(TARGETS[target], shape, size);
    await msToRead(TARGETS[target], text);
    return undefined;
  } catch (error) {
    return error.stack.slice(0, 400);
  }
}

parentPort.on('message', async (trial) => parentPort.postMessage(await faultIn(trial)));
