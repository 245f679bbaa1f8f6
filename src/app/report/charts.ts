import type { TimelinePoint } from '../../model/TimelinePoint.js';
import { formatBytes, formatCount, formatDuration, formatRate } from './client/format.js';
import { html, type Markup } from './markup.js';
import { type Stretch, stepsOf } from './steps.js';

const PLOT = { width: 1000, height: 200 };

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
