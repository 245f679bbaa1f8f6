import { relative } from 'node:path';
import type { Summary } from '../../src/index.js';

const OPENING: Record<Summary['outcome'], string> = {
  completed: 'Crawled',
  limited: 'Reached the time limit of',
  interrupted: 'Interrupted the crawl of',
  failed: 'Could not finish the crawl of',
};

/** A rule may give each URL a reason of its own. */
const MOST_REASONS = 8;

/** `toLocaleString` takes longer to set up than a small crawl takes to run. */
export function grouped(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

function sizeOf(bytes: number): string {
  return bytes < 1e6 ? `${grouped(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function listOf(counts: Record<string, number>): string {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${grouped(count)} ${name}`)
    .join(', ');
}

function shortPath(path: string): string {
  const below = relative(process.cwd(), path);
  return below === '' || below.startsWith('..') ? path : below;
}

export function summaryLines(summary: Summary, subject: string): string[] {
  const { outcome, requests, elapsedMs, changes, limits, leftOut, known, unvisited } = summary;
  const urls = listOf({
    fetched: summary.visited,
    failed: summary.fetchErrors,
    unreadable: summary.parseErrors,
    'left out': summary.ignoredForFetching,
    forbidden: summary.forbidden,
    waiting: unvisited,
  });
  const { account } = summary;
  const missing = account ? account.wanted - account.had : 0;
  const rate = grouped((requests * 1000) / Math.max(1, elapsedMs));
  const details = [
    `URLs      ${grouped(known)}${urls && `: ${urls}`}`,
    `Requests  ${grouped(requests)}, ${rate} a second, ${sizeOf(summary.bytes)}`,
    summary.rendered !== undefined && `Rendered  ${grouped(summary.rendered)} in a browser`,
    missing > 0 && `Missing   ${grouped(missing)} of ${grouped(account?.wanted ?? 0)} wanted pages`,
    changes && `Changes   ${listOf(changes) || 'none'}`,
    // The time limit has no URL of its own to show, and gives the base URL, which was fetched.
    ...limits.map(
      ({ reason, count, example }) =>
        `Limit     ${reason}: ${grouped(count)}${example === summary.baseUrl ? '' : `, such as ${example}`}`,
    ),
    ...leftOut
      .slice(0, MOST_REASONS)
      .map(
        ({ reason, count, setting }) => `Left out  ${reason}: ${grouped(count)}${setting ? ` (see ${setting})` : ''}`,
      ),
    outcome !== 'failed' && requests > 0 && `Pace      ${summary.bottleneck.advice}`,
    `Output    ${shortPath(summary.outDir)}`,
    unvisited > 0 && 'The same command carries on.',
  ];
  return [
    `${OPENING[outcome]} ${subject} ${outcome === 'completed' ? 'in' : 'after'} ${(elapsedMs / 1000).toFixed(1)} s`,
    ...details.flatMap((line) => (line ? `  ${line}` : [])),
  ];
}
