// The top of the report: how the run stands, and its totals.

import type { Check } from './client/data.js';
import { counted, formatBytes, formatCount, formatDuration, toneOf } from './client/format.js';
import type { Report } from './gather.js';
import { html, type Markup } from './markup.js';

const MOST_LIMITS = 5;

const PLURALS: Record<string, string> = { error: 'errors', warning: 'warnings', notice: 'notices' };

const STANDING: Record<Report['state']['phase'], string> = {
  finished: 'finished',
  crawling: 'unfinished',
  paused: 'unfinished',
  rejected: 'failed',
};

function banner({ state: { phase, run }, counts, summary, data }: Report): Markup | false {
  if (phase === 'finished') return false;
  const earlier = data.checks.some(({ outdated }) => outdated) && ' What an earlier check found is set apart below.';
  if (phase === 'rejected') {
    const causes = summary?.errors.map((message) => html`<p>${message}</p>`);
    return html`<div class="banner bad" role="alert"><h2>Run ${run} failed: nothing was checked</h2>${causes}<p>${earlier}</p></div>`;
  }
  const why =
    phase === 'paused'
      ? 'It stopped at its time limit'
      : summary
        ? 'It was stopped'
        : 'It is still running, or was killed';
  return html`<div class="banner warn" role="alert"><h2>Run ${run} is unfinished</h2>
    <p>${why}, with ${counted(counts.unvisited, 'URL')} waiting, so this report shows only a part of the site.${earlier}
    The same command carries on.</p></div>`;
}

function tile(count: number, label: string, tone: string, href: string, filter: string = ''): Markup {
  const content = html`<b>${formatCount(count)}</b> ${label}`;
  return count === 0
    ? html`<div class="tile">${content}</div>`
    : html`<a class="tile ${tone}" href="${href}" data-filter="${filter}">${content}</a>`;
}

const sumOf = (checks: Check[], field: 'count' | 'new'): number => checks.reduce((sum, check) => sum + check[field], 0);

function findingTiles({ state, compared, mendedCount, data }: Report): Markup[] {
  const checks = data.checks.filter(({ outdated }) => !outdated);
  const tiles = [...new Set(checks.map(({ label }) => label))].map((label) => {
    const count = sumOf(
      checks.filter((check) => check.label === label),
      'count',
    );
    return tile(count, count === 1 ? label : (PLURALS[label] ?? label), toneOf(label), '#findings', `"${label}"`);
  });
  if (tiles.length === 0 && state.phase === 'finished') tiles.push(tile(0, 'failed', '', ''));
  if (!compared) return tiles;
  const fresh = sumOf(checks, 'new');
  return [
    ...tiles,
    tile(fresh, fresh === 1 ? 'new finding' : 'new findings', 'fresh', '#findings', '"new"'),
    tile(sumOf(checks, 'count') - fresh, 'known', '', '#findings', '"known"'),
    tile(mendedCount, 'mended', 'good', '#mended'),
  ];
}

function crawlLine({ counts, summary }: Report): Markup {
  const parts = Object.entries({
    fetched: counts.visited,
    failed: counts.fetchErrors,
    unreadable: counts.parseErrors,
    'left out': counts.ignoredForFetching + counts.forbidden,
    waiting: counts.unvisited,
  }).flatMap(([name, count]) => (count > 0 ? `${formatCount(count)} ${name}` : []));
  const work = summary && ` · ${formatBytes(summary.bytes)} in ${formatDuration(summary.elapsedMs)}`;
  return html`<p class="quiet" id="totals">${counted(counts.known, 'URL')}${parts.length > 0 && `: ${parts.join(', ')}`}${work}</p>`;
}

export function heading(report: Report): Markup {
  const { subject, state, job } = report;
  return html`<header>
    <p class="quiet">jspider ${job?.name ?? 'report'} · run ${state.run}, ${STANDING[state.phase]}</p>
    <h1>${subject}</h1>${crawlLine(report)}
  </header>`;
}

export function overview(report: Report): Markup {
  const { state, counts, summary, limits, notes } = report;
  const troubles = summary && state.phase !== 'rejected' ? [...summary.errors, ...summary.failures] : [];
  const cuts = [...limits]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_LIMITS)
    .map(([reason, count]) => `A limit left out ${counted(count, 'URL')}: ${reason}.`);
  return html`<section id="summary" aria-label="Summary">
    ${banner(report)}
    <div class="tiles">${findingTiles(report)}${tile(counts.known, counts.known === 1 ? 'URL' : 'URLs', '', '#resources')}</div>
    ${troubles.map((message) => html`<p class="notice bad">${message}</p>`)}
    ${[...cuts, ...notes].map((message) => html`<p class="notice warn">${message}</p>`)}
  </section>`;
}
