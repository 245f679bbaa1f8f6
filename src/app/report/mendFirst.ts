import type { Severity } from '../../api/report.js';
import type { Check } from './client/data.js';
import { counted, formatCount, toneOf } from './client/format.js';
import { SEVERITIES } from './findings/Findings.js';
import type { Report } from './gather.js';
import { html, type Markup } from './markup.js';

const HEADINGS: Record<Severity, string> = { error: 'Errors', warning: 'Warnings', notice: 'Notices' };

function checkLine({ id, title, severity, advice, count, new: fresh, pages, outdated }: Check): Markup {
  return html`<li><a class="check ${!outdated && toneOf(severity)}" href="#check=${encodeURIComponent(id)}">
    <b class="count">${formatCount(count)}</b>
    <span class="title">${title} ${fresh > 0 && html`<span class="pill fresh">${formatCount(fresh)} new</span>`}</span>
    <span class="advice quiet">${advice}</span>
    <span class="reach quiet">${pages > 0 && `on ${counted(pages, 'page')}`}</span>
  </a></li>`;
}

function allClear({ state, counts, job }: Report): string {
  if (state.phase === 'rejected' || counts.visited === 0) return 'Nothing was checked.';
  if (state.phase !== 'finished') return 'Nothing has failed so far, but the run is unfinished.';
  return job === undefined
    ? 'No request failed. The configurations checkErrors and audit look for more.'
    : `The ${job.name} found nothing to mend.`;
}

function fold(summary: string, content: Markup): Markup {
  return html`<details class="aside"><summary>${summary}</summary>${content}</details>`;
}

/** The checks that found something, the gravest first. Each leads to its findings and pages. */
export function mendFirst(report: Report): Markup {
  const { checks } = report.data;
  const current = checks.filter(({ outdated }) => !outdated);
  const groups = SEVERITIES.flatMap((severity) => {
    const found = current.filter((check) => check.severity === severity && check.count > 0);
    return found.length > 0
      ? html`<h3 class="${toneOf(severity)}">${HEADINGS[severity]}</h3><ol>${found.map(checkLine)}</ol>`
      : [];
  });
  const skipped = current.filter((check) => check.skipped);
  const passed = report.job?.listsPassed ? current.filter((check) => check.count === 0 && !check.skipped) : [];
  const earlier = checks.filter(({ outdated }) => outdated);
  return html`<section class="card" id="mend"><h2>What to mend first</h2>
    ${groups.length > 0 ? groups : html`<p class="quiet">${allClear(report)}</p>`}
    ${skipped.length > 0 && html`<h3>Not checked</h3>${skipped.map(({ title, skipped }) => html`<p>${title}: <span class="quiet">${skipped}</span></p>`)}`}
    ${passed.length > 0 && fold(`${counted(passed.length, 'check')} found nothing`, html`<p class="quiet">${passed.map(({ title }) => title).join(' · ')}</p>`)}
    ${earlier.length > 0 && fold('What an earlier check found, and this run has not confirmed', html`<ol id="earlier">${earlier.map(checkLine)}</ol>`)}
  </section>`;
}
