// What the formats share. Nothing here is escaped.

import type { Referrer } from '../../checking/faults.js';
import { counted } from '../../checking/output/wording.js';
import { SEVERITIES, severityOf } from '../checks.js';
import type { CheckResult, Outcome } from '../compare.js';
import type { Finding, Group } from '../Findings.js';

export type Place = Omit<Referrer, 'text'>;

export function placeOfFinding({ url, line }: Finding, { fileOf }: Outcome): Place {
  return { url, line, file: fileOf(url) };
}

/** Keeps the order within the new and the known ones. */
export function newFirst<T>(items: T[], isNew: (item: T) => boolean): T[] {
  return [...items.filter(isNew), ...items.filter((item) => !isNew(item))];
}

export function groupsOf({ groups }: CheckResult): Group[] {
  return newFirst(groups, ({ findings }) => findings.some((finding) => finding.new));
}

function newCount(count: number, { compared }: Outcome): string {
  return compared ? ` (${count.toLocaleString('en')} new)` : '';
}

export function countOf(result: CheckResult, outcome: Outcome): string {
  return counted(result.count, severityOf(result.check)) + newCount(result.new, outcome);
}

/** How many pages a template's fault is on; empty for a fault of one. */
export function spreadOf({ findings }: Group): string {
  const { size } = new Set(findings.map(({ url }) => url));
  return size > 1 ? counted(size, findings[0].referrers ? 'URL' : 'page') : '';
}

export function markOf({ findings }: Group, { compared }: Outcome): string {
  const fresh = findings.filter((finding) => finding.new).length;
  if (!compared) return '';
  return fresh === 0 ? ' (known)' : fresh === findings.length ? ' (new)' : ` (${fresh.toLocaleString('en')} new)`;
}

/** The checks that were not run, then what else the audit could not see. */
export function caveatsOf({ results, notes }: Outcome): string[] {
  const byReason = new Map<string, string[]>();
  for (const { check, skipped } of results)
    if (skipped) byReason.set(skipped, [...(byReason.get(skipped) ?? []), check]);
  return [
    ...Array.from(byReason, ([reason, checks]) => `Not checked: ${checks.join(', ')}, since ${reason}.`),
    ...notes,
  ];
}

export function totalsOf(outcome: Outcome): string {
  const { results, pages, mended } = outcome;
  const counts = SEVERITIES.map((severity) => {
    const some = results.filter(({ check }) => severityOf(check) === severity);
    const sum = (field: 'count' | 'new'): number => some.reduce((total, result) => total + result[field], 0);
    return counted(sum('count'), severity) + (sum('count') > 0 ? newCount(sum('new'), outcome) : '');
  });
  const gone = mended.length > 0 ? `, ${mended.length.toLocaleString('en')} mended` : '';
  return `Audited ${counted(pages, 'page')}: ${counts.join(', ')}${gone}.`;
}
