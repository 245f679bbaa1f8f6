import { pumped } from './inputs.js';

/** Eight times the input takes 8 times as long if the work is linear, and 64 times if it is quadratic. */
const MOST_GROWTH = 28;
/** Shorter times are mostly noise: at the first size, and at eight times that. */
const LEAST_MS = [1.5, 60];
const TRIES = 3;

/** CPU time, which other processes do not add to. Throws what is no refusal. */
export async function msToRead({ read, refusal }, text) {
  const before = process.cpuUsage();
  try {
    await read(text);
  } catch (error) {
    if (!refusal?.test(`${error.constructor.name}: ${error.message}`)) throw error;
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The collector and the compiler only ever add time, so one good try clears a shape. */
async function steepGrowth(target, shape, size, leastMs) {
  const [small, large] = [pumped(shape, size / 8), pumped(shape, size)];
  let [smallMs, largeMs] = [0, Number.POSITIVE_INFINITY];
  for (let tries = 0; tries < TRIES; tries++) {
    largeMs = Math.min(largeMs, await msToRead(target, large));
    if (largeMs < leastMs) return undefined;
    smallMs = await msToRead(target, small);
    if (largeMs < MOST_GROWTH * smallMs) return undefined;
  }
  return `${smallMs.toFixed(1)} ms for ${small.length} characters, and ${largeMs.toFixed(0)} ms for ${large.length}`;
}

/** What shows that a shape takes more than linear time, up to `size` and again beyond it. */
export async function growthOf(target, shape, size) {
  return (await steepGrowth(target, shape, size, LEAST_MS[0])) && steepGrowth(target, shape, size * 8, LEAST_MS[1]);
}
