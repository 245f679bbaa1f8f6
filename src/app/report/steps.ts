import type { TimelinePoint } from '../../model/TimelinePoint.js';

const MOST_STEPS = 80;
const STEP_MS = 1000;
const STALL_GAPS = 4;

export interface Stretch extends TimelinePoint {
  fromMs: number;
}

function joined(first: Stretch, second: Stretch): Stretch {
  const weight = (second.atMs - second.fromMs) / Math.max(1, second.atMs - first.fromMs);
  return {
    fromMs: first.fromMs,
    atMs: second.atMs,
    requests: first.requests + second.requests,
    bytes: first.bytes + second.bytes,
    spiders: first.spiders + (second.spiders - first.spiders) * weight,
    thinkers: first.thinkers + (second.thinkers - first.thinkers) * weight,
  };
}

/**
 * One request in a sample of 100 ms is no rate of ten a second. So a step lasts a while, holds several requests, and
 * ends with one, which makes it a whole number of the gaps between them.
 */
export function stepsOf(timeline: TimelinePoint[]): Stretch[] {
  const endMs = timeline[timeline.length - 1].atMs;
  const total = timeline.reduce((sum, { requests }) => sum + requests, 0);
  const leastMs = Math.max(Math.min(STEP_MS, endMs / 4), endMs / MOST_STEPS);
  const leastRequests = Math.max(5, Math.min(20, total / 10));
  const samples = timeline.map((point, index) => ({ ...point, fromMs: timeline[index - 1]?.atMs ?? 0 }));
  return splitAtStalls(samples, leastMs).flatMap((part) => stepsIn(part, leastMs, leastRequests));
}

/** A stall is a time without an answer that is long beside the usual one. Each is a part of its own. */
function splitAtStalls(samples: Stretch[], leastMs: number): Stretch[][] {
  const runs: Stretch[][] = [];
  for (const sample of samples) {
    const last = runs.at(-1);
    if (last && last[0].requests === 0 && sample.requests === 0) last.push(sample);
    else runs.push([sample]);
  }
  const lengthOf = (run: Stretch[]): number => run[run.length - 1].atMs - run[0].fromMs;
  const gaps = runs.flatMap((run, at) =>
    run[0].requests === 0 ? [] : runs[at - 1]?.[0].requests === 0 ? lengthOf(runs[at - 1]) : 0,
  );
  const usualMs = gaps.sort((a, b) => a - b)[(gaps.length - 1) >> 1] ?? 0;
  const parts: Stretch[][] = [[]];
  for (const run of runs) {
    if (run[0].requests === 0 && lengthOf(run) > Math.max(2 * leastMs, STALL_GAPS * usualMs)) parts.push(run, []);
    else parts[parts.length - 1].push(...run);
  }
  return parts;
}

function stepsIn(samples: Stretch[], leastMs: number, leastRequests: number): Stretch[] {
  const steps: Stretch[] = [];
  let open: Stretch | undefined;
  for (const sample of samples) {
    open = open ? joined(open, sample) : sample;
    if (sample.requests === 0 || open.requests < leastRequests || open.atMs - open.fromMs < leastMs) continue;
    steps.push(open);
    open = undefined;
  }
  const last = open && steps.pop();
  return open ? [...steps, last ? joined(last, open) : open] : steps;
}
