import { readFileSync } from 'node:fs';
import { availableParallelism, loadavg } from 'node:os';

const MOST_FACTOR = 8;
const VALID_MS = 500;

let last = { at: -VALID_MS, value: 1 };

/** The threads that want a core. Linux tells how many do now, and its average lags by a minute. */
function runnable(): number {
  try {
    return Number(/(\d+)\//.exec(readFileSync('/proc/loadavg', 'latin1'))?.[1] ?? 0);
  } catch {
    return loadavg()[0];
  }
}

/** How many times longer than usual work takes now. A wait for work that cannot be watched is that much longer. */
export function busyness(): number {
  const at = performance.now();
  if (at - last.at >= VALID_MS)
    last = { at, value: Math.min(MOST_FACTOR, Math.max(1, runnable() / availableParallelism())) };
  return last.value;
}
