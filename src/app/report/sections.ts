import { bars } from './bars.js';
import { charts } from './charts.js';
import { RESOURCE } from './client/data.js';
import { counted, formatCount } from './client/format.js';
import type { Report } from './gather.js';
import { html, type Markup } from './markup.js';
import { mendFirst } from './mendFirst.js';
import { heading, overview } from './overview.js';

interface Section {
  id: string;
  /** The section's name in the navigation. */
  name: string;
  markup: Markup;
}

/** The script fills in the table. A section without rows is left out, unless it has a text for that case. */
function tableSection(
  id: string,
  name: string,
  rows: unknown[],
  { whenEmpty, lead }: { whenEmpty?: string; lead?: Markup | false } = {},
): Section[] {
  if (rows.length === 0 && whenEmpty === undefined) return [];
  const content =
    rows.length > 0 ? html`${lead}<div data-table="${name}"></div>` : html`<p class="quiet">${whenEmpty}</p>`;
  return [{ id, name, markup: html`<section class="card" id="${id}"><h2>${name}</h2>${content}</section>` }];
}

function mendedSection({ data: { mended }, mendedCount }: Report): Section[] {
  const lead =
    mendedCount > mended.length &&
    html`<p class="lead quiet">The first ${formatCount(mended.length)} of ${formatCount(mendedCount)}.</p>`;
  return tableSection('mended', 'Mended', mended, { lead });
}

function changesSection({ state, data: { changes } }: Report): Section[] {
  if (state.previousRun === 0) return [];
  const since = `since run ${state.previousRun}${state.phase === 'finished' ? '' : ', so far'}`;
  const totals = ['changed', 'new', 'gone'].map(
    (kind) => `${counted(changes.filter(([, change]) => change === kind).length, 'URL')} ${kind}`,
  );
  const lead = html`<p class="lead quiet">${totals.join(', ')} ${since}.</p>`;
  return tableSection('changes', 'Changed pages', changes, { whenEmpty: `No page has changed ${since}.`, lead });
}

function pace({ state, counts, summary, timeline = [] }: Report): Markup {
  // A crawl that failed was not held back by its pace. Every other piece is the name of a setting.
  const advice =
    summary &&
    summary.outcome !== 'failed' &&
    state.phase !== 'rejected' &&
    summary.requests > 0 &&
    summary.bottleneck.advice
      .split(/(?<![\w./])((?:jspider|site)(?:\.\w+)+)/)
      .map((piece, index) => (index % 2 === 1 ? html`<code>${piece}</code>` : piece));
  const isPart = summary && summary.requests < counts.visited + counts.fetchErrors;
  return html`<section class="card" id="pace"><h2>Pace</h2>
    ${timeline.length > 0 ? html`<div class="pair">${charts(timeline)}</div>` : html`<p class="quiet">No samples were stored.</p>`}
    ${advice && html`<p class="notice">${advice}</p>`}
    ${isPart && html`<p class="aside quiet">The pace, the bytes and the time are those of the last process to end, which made ${counted(summary.requests, 'request')}. Other nodes of a cluster and earlier processes are not in them.</p>`}
  </section>`;
}

function sectionsOf(report: Report): Section[] {
  const { checks, findings, resources, redirects, leftOut } = report.data;
  const barsOf = (column: 'status' | 'type'): Markup =>
    bars(
      resources.map((row) => row[RESOURCE[column]]),
      '#resources',
    );
  const reasons = bars(
    leftOut.map(([index]) => resources[index][RESOURCE.note]),
    '#left-out',
  );
  const folders = html`<section class="card" id="folders"><h2>Folders</h2></section>
    <div class="pair">
      <section class="card" id="statuses"><h2>Status</h2>${barsOf('status')}</section>
      <section class="card" id="types"><h2>Type</h2>${barsOf('type')}</section>
      <section class="card" id="slowest"><h2>Slowest</h2></section>
      <section class="card" id="largest"><h2>Largest</h2></section>
    </div>`;
  return [
    { id: 'mend', name: 'Mend first', markup: mendFirst(report) },
    ...tableSection(
      'findings',
      'Findings',
      findings.filter(([check]) => !checks[check].outdated),
    ),
    ...mendedSection(report),
    ...changesSection(report),
    ...tableSection('resources', 'All URLs', resources, { whenEmpty: 'No URL is known yet.' }),
    { id: 'folders', name: 'Folders', markup: folders },
    ...tableSection('redirects', 'Redirects', redirects, { whenEmpty: 'No URL redirects.' }),
    ...tableSection('left-out', 'Left out', leftOut, {
      whenEmpty: 'No URL was left out.',
      lead: html`<div class="lead">${reasons}</div>`,
    }),
    { id: 'pace', name: 'Pace', markup: pace(report) },
  ];
}

export function sections(report: Report): Markup {
  const all = sectionsOf(report);
  return html`${heading(report)}
  <nav aria-label="Sections">${all.map(({ id, name }) => html`<a href="#${id}">${name}</a>`)}</nav>
  <main>
    <noscript><p class="notice">The tables, the folder tree and the views of checks and pages need JavaScript.</p></noscript>
    ${overview(report)}${all.map(({ markup }) => markup)}
  </main>
  <dialog id="panel" aria-labelledby="panel-title"><div>
    <div class="top">
      <h2 id="panel-title" tabindex="-1"></h2>
      <button type="button" id="panel-back">Back</button><button type="button" id="panel-close">Close</button>
    </div>
    <div id="panel-body"></div>
  </div></dialog>`;
}
