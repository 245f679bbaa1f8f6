import type { Crawl, PluginRecord } from '../../../api/records.js';
import type { ReportCheck, ReportRecords } from '../../../api/report.js';
import type { CrawlState } from '../../../model/rows.js';
import { RESOURCE } from '../client/data.js';
import type { RunResources } from '../RunResources.js';
import { asOutdated, type Findings, noveltyOf, SEVERITIES } from './Findings.js';
import { asList, asPlace, asText } from './stored.js';

export interface Job {
  name: string;
  /** Whether the job has checked this run, and not an earlier one. */
  isCurrent: boolean;
  compared: boolean;
  listsPassed: boolean;
  checks: Map<string, ReportCheck>;
}

const read = (crawl: Crawl, collection: keyof ReportRecords): AsyncIterable<PluginRecord> => crawl.records(collection);

function asCheck(value: unknown): ReportCheck {
  const { id, title, severity: stored, label, advice, command, skipped } = (value ?? {}) as PluginRecord;
  const severity = SEVERITIES.find((known) => known === stored) ?? 'notice';
  return {
    id: asText(id),
    title: asText(title) || asText(id),
    severity,
    label: asText(label) || severity,
    advice: asText(advice),
    command: asText(command),
    skipped: asText(skipped) || undefined,
  };
}

async function addPageFacts(crawl: Crawl, collection: string, resources: RunResources): Promise<void> {
  for await (const record of crawl.records(collection)) {
    const { url, status, title, description, h1, canonical, indexable, words, depth } = record;
    const index = resources.indexOf(asText(url));
    // A job counts clicks, where the crawl has also come by sitemaps and a folder's files.
    if (index !== undefined && (depth === null || typeof depth === 'number'))
      resources.rows[index][RESOURCE.depth] = depth;
    // The record of a redirect describes the page at its end.
    if (index === undefined || status !== 200 || typeof words !== 'number') continue;
    resources.rows[index][RESOURCE.title] = asText(title);
    resources.facts[index] = [
      asText(description),
      asText(h1),
      resources.short(asText(canonical)),
      indexable === true,
      words,
    ];
  }
}

function addFinding(findings: Findings, { checks, isCurrent, compared }: Job, record: PluginRecord): void {
  const check = checks.get(asText(record.check)) ?? asCheck({ id: record.check });
  const isLinkedTo = record.referrers !== undefined;
  findings.add(isCurrent ? check : asOutdated(check), {
    novelty: noveltyOf(compared, record.new),
    subject: isLinkedTo ? asText(record.url) : '',
    detail: asText(record.detail),
    target: asText(record.target),
    places: (isLinkedTo ? asList(record.referrers) : [record]).map(asPlace),
  });
}

/** Two jobs may find the same broken link. `firstTellers` has, for each, the job whose word for it stands. */
async function addRecords(
  findings: Findings,
  crawl: Crawl,
  job: Job,
  firstTellers: Map<string, Job> | undefined,
): Promise<void> {
  const isRepeat = (...fault: unknown[]): boolean => {
    if (!firstTellers || !job.isCurrent) return false;
    const key = fault.map(asText).join(' ');
    if (!firstTellers.has(key)) firstTellers.set(key, job);
    return firstTellers.get(key) !== job;
  };
  for await (const { job: name, label, url, target } of read(crawl, 'report.mended')) {
    if (name !== job.name || !job.isCurrent || isRepeat('mended', url, target)) continue;
    findings.addMended(asText(label), asText(url), asText(target));
  }
  for await (const record of read(crawl, 'report.findings')) {
    if (record.job !== job.name) continue;
    const severity = job.checks.get(asText(record.check))?.severity;
    if (record.referrers === undefined || !isRepeat(severity, record.url)) addFinding(findings, job, record);
  }
}

/** Adds what jobs have emitted for the report. Resolves to the first job by name that has checked this run. */
export async function addJobs(
  findings: Findings,
  crawl: Crawl,
  state: CrawlState,
  resources: RunResources,
): Promise<Job | undefined> {
  const stored: PluginRecord[] = [];
  for await (const record of read(crawl, 'report.jobs')) stored.push(record);
  // Plugins finish in no fixed order.
  stored.sort((a, b) => asText(a.job).localeCompare(asText(b.job), 'en'));
  const jobs = new Map<unknown, Job>();
  for (const record of stored) {
    const isCurrent = record.run === state.run && state.phase !== 'crawling';
    const compared = isCurrent && record.compared === true;
    const checks = new Map(
      asList(record.checks)
        .map(asCheck)
        .map((check) => [check.id, check]),
    );
    jobs.set(record.job, {
      name: asText(record.job),
      isCurrent,
      compared,
      listsPassed: record.listsPassed === true,
      checks,
    });
    if (!isCurrent) continue;
    findings.compared ||= compared;
    findings.notes.push(...asList(record.notes).map((note) => resources.shortenIn(asText(note))));
    // A later job's check may have no finding only because an earlier job has told them all.
    const isFirst = [...jobs.values()].filter((job) => job.isCurrent).length === 1;
    for (const check of checks.values()) if (isFirst || check.skipped) findings.declare(check);
    if (record.pageFacts) await addPageFacts(crawl, asText(record.pageFacts), resources);
  }
  const firstTellers = new Map<string, Job>();
  for (const job of jobs.values()) await addRecords(findings, crawl, job, jobs.size > 1 ? firstTellers : undefined);
  return [...jobs.values()].find(({ isCurrent }) => isCurrent);
}
