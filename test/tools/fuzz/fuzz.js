import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { inputsOf } from './inputs.js';
import { TARGETS } from './targets.js';

const MOST_CPU_SECONDS = 10;
const resourceLimits = { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 96, stackSizeMb: 4 };

/** A trial is a target's name with a `text` to read, or with a `shape` to pump. */
export function* trialsOf(target, seed, rounds) {
  for (let round = 0; round < rounds; round++) {
    const { texts, shape } = inputsOf(TARGETS[target].language, seed, round);
    for (const text of texts) yield { target, text };
    yield { target, shape };
  }
}

async function verdictOf(worker, trial) {
  const before = process.cpuUsage();
  const hang = new AbortController();
  const watch = setInterval(() => process.cpuUsage(before).user > MOST_CPU_SECONDS * 1e6 && hang.abort(), 200);
  try {
    worker.postMessage(trial);
    const [fault] = await once(worker, 'message', { signal: hang.signal });
    return { fault };
  } catch (error) {
    return {
      fault: hang.signal.aborted ? `no end after ${MOST_CPU_SECONDS} CPU seconds` : error.message,
      isFatal: true,
    };
  } finally {
    clearInterval(watch);
  }
}

/** Runs the trials on a thread with a cap on time and memory, and gives each that fails, with its `fault`. */
export async function* faultsIn(trials, size = 32_768) {
  let worker;
  try {
    for (const trial of trials) {
      worker ??= new Worker(new URL('./worker.js', import.meta.url), { resourceLimits });
      const { fault, isFatal } = await verdictOf(worker, { size, ...trial });
      if (isFatal) {
        await worker.terminate();
        worker = undefined;
      }
      if (fault) yield { ...trial, fault };
    }
  } finally {
    await worker?.terminate();
  }
}
