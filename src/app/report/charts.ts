import type { TimelinePoint } from '../../model/TimelinePoint.js';
import { formatBytes, formatCount, formatDuration, formatRate } from './client/format.js';
import { html, type Markup } from './markup.js';

const PLOT = { width: 1000, height: 200 };
const MOST_STEPS = 80;
const STEP_MS = 1000;
const STALL_GAPS = 4;

interface Stretch extends TimelinePoint {
  fromMs: number;
}

interface Series {
  name: 'requests' | 'spiders' | 'thinkers';
  valueOf(stretch: Stretch): number;
}

interface Chart {
  title: string;
  series: Series[];
  top: number;
  unit: string;
  describe(stretch: Stretch): string;
}

function perSecond(amount: number, { fromMs, atMs }: Stretch): number {
  return (amount * 1000) / Math.max(1, atMs - fromMs);
}

/** A round number at or above the value. */
function ceilingOf(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value || 1));
  return power * ([2, 4, 6, 8].find((step) => step * power >= value) ?? 10);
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

/** The labels stand outside the drawing, so that they keep their size at any width. */
function draw({ title, series, top, unit, describe }: Chart, stretches: Stretch[]): Markup {
  const endMs = Math.max(1, stretches[stretches.length - 1].atMs);
  const x = (ms: number): number => Math.round((PLOT.width * ms) / endMs);
  const y = (value: number): number => Math.round(PLOT.height * (1 - value / top));
  const shapes = series.map(({ name, valueOf: value }) => {
    const steps = stretches.map((stretch) => `V${y(value(stretch))}H${x(stretch.atMs)}`).join('');
    return html`<path class="${name}" d="M0 ${y(0)}${steps}V${y(0)}"/>`;
  });
  const grid = [0, top / 2, top].map(
    (value) => html`<line x1="0" x2="${PLOT.width}" y1="${y(value)}" y2="${y(value)}"/>`,
  );
  const tips = stretches.map(
    (stretch) => html`<rect x="${x(stretch.fromMs)}" y="0" width="${x(stretch.atMs) - x(stretch.fromMs)}"
      height="${PLOT.height}"><title>${formatDuration(stretch.atMs)}: ${describe(stretch)}</title></rect>`,
  );
  const legend = series.length > 1 && series.map(({ name }) => html`<span class="key ${name}">${name}</span>`);
  return html`<figure><figcaption>${title}${legend}</figcaption>
    <div class="axis values">${[top, top / 2, 0].map((value) => html`<span>${formatRate(value)}${unit}</span>`)}</div>
    <svg viewBox="0 0 ${PLOT.width} ${PLOT.height}" preserveAspectRatio="none" role="img" aria-label="${title}">${grid}${shapes}${tips}</svg>
    <div class="axis times">${[0, endMs / 2, endMs].map((ms) => html`<span>${formatDuration(ms)}</span>`)}</div>
  </figure>`;
}

/** Throughput and both pools' load, over the same time. The timeline must not be empty. */
export function charts(timeline: TimelinePoint[]): Markup[] {
  const stretches = stepsOf(timeline);
  const rate = (stretch: Stretch): number => perSecond(stretch.requests, stretch);
  const throughput: Chart = {
    title: 'Requests a second',
    series: [{ name: 'requests', valueOf: rate }],
    top: ceilingOf(Math.max(...stretches.map(rate))),
    unit: '',
    describe: (stretch) =>
      `${formatRate(rate(stretch))} requests and ${formatBytes(perSecond(stretch.bytes, stretch))} a second`,
  };
  const load: Chart = {
    title: 'Load of the pools',
    series: (['spiders', 'thinkers'] as const).map((name) => ({ name, valueOf: (stretch) => stretch[name] * 100 })),
    top: 100,
    unit: '%',
    describe: ({ spiders, thinkers }) =>
      `spiders ${formatCount(spiders * 100)}%, thinkers ${formatCount(thinkers * 100)}%`,
  };
  return [draw(throughput, stretches), draw(load, stretches)];
}
