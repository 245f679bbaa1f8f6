import { formatCount, toneOf } from './client/format.js';
import { html, type Markup } from './markup.js';

const MOST_BARS = 8;

/** How often each label occurs. A click on a bar filters the table at `target`. */
export function bars(labels: string[], target: string): Markup {
  const counts = new Map<string, number>();
  for (const label of labels) if (label !== '') counts.set(label, (counts.get(label) ?? 0) + 1);
  const sorted = [...counts].sort(([, a], [, b]) => b - a);
  const bar = ([label, count]: [string, number]): Markup => html`
    <a class="bar ${toneOf(label)}" href="${target}" data-filter="&quot;${label}&quot;">
      <span>${label}</span><progress aria-hidden="true" max="${sorted[0][1]}" value="${count}"></progress><b>${formatCount(count)}</b>
    </a>`;
  const rest = sorted.slice(MOST_BARS, MOST_BARS * 25);
  return html`${sorted.slice(0, MOST_BARS).map(bar)}
    ${rest.length > 0 && html`<details><summary class="quiet">${rest.length} more</summary>${rest.map(bar)}</details>`}`;
}
