import { syncBuiltinESMExports } from 'node:module';
import { mock } from 'node:test';
import { setImmediate } from 'node:timers/promises';

/** Lets promises and `setImmediate` callbacks run until none is left. No time passes on the controlled clock. */
export async function settle() {
  do await setImmediate();
  while (process.getActiveResourcesInfo().includes('Immediate'));
}

/**
 * Stops this thread's clocks and timeouts at 0 until the test ends. Returns `advance`, which lets `ms` pass
 * in steps of `stepMs`, with a `settle` after each.
 */
export function controlClock(t) {
  const real = { now: performance.now, bigint: process.hrtime.bigint };
  mock.timers.enable({ apis: ['setTimeout', 'Date'], now: 0 });
  syncBuiltinESMExports();
  performance.now = () => Date.now();
  process.hrtime.bigint = () => BigInt(Date.now()) * 1_000_000n;
  t.teardown(() => {
    mock.timers.reset();
    syncBuiltinESMExports();
    performance.now = real.now;
    process.hrtime.bigint = real.bigint;
  });
  return async function advance(ms, stepMs = 1) {
    await settle();
    for (let left = ms; left > 0; left -= stepMs) {
      mock.timers.tick(Math.min(left, stepMs));
      await settle();
    }
  };
}
