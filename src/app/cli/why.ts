import type { Resource } from '../../api/records.js';
import { printable } from '../../model/printable.js';
import type { Decision, Row } from '../../model/rows.js';
import { withoutParams } from '../../model/url/stripParams.js';
import { resolveUrl } from '../../model/url/target.js';
import type { StoredCrawl } from '../../store/storage/StoredCrawl.js';
import { EXIT } from './exit.js';
import type { ReadOptions } from './options.js';
import { withStoredCrawl } from './readCrawl.js';
import { print, terminalLog } from './terminal.js';

/** Finds the row of a URL, of a path, or of a URL without its scheme. */
async function findRow(crawl: StoredCrawl, typed: string): Promise<Row | undefined> {
  const text = typed.trim();
  for (const url of [resolveUrl(text, crawl.baseUrl), `https://${text}`, `http://${text}`]) {
    if (url === undefined) continue;
    const row = (await crawl.row(url)) ?? (await crawl.row(withoutParams(url, crawl.strippedParams)));
    if (row) return row;
  }
  return undefined;
}

/** The chain of referrers from a starting point to the row. */
async function wayTo(crawl: StoredCrawl, row: Row): Promise<Row[]> {
  const way = new Map<number, Row>();
  for (let step: Row | undefined = row; step && !way.has(step.id); ) {
    way.set(step.id, step);
    step = step.referrer === null ? undefined : await crawl.row(step.referrer, step.notes.referrerDigest);
  }
  return [...way.values()].reverse();
}

function requestLine({ url, notes: { request } }: Row): string {
  return request && request.method !== 'GET' ? `${request.method} ${url}` : url;
}

function stepLine(step: Row, before: Row | undefined): string {
  const verb = !before ? 'starting at ' : before.redirectTo === step.url ? 'redirects to' : 'links to    ';
  return `  ${verb} ${requestLine(step)}`;
}

function decisionLine([stage, rule, verdict, given]: Decision, crawl: StoredCrawl): string {
  const reason = typeof given === 'object' ? crawl.words(given) : given;
  const answer = verdict === 'dontcare' ? "don't care" : verdict;
  return `  ${stage === 'spider' ? 'fetch' : 'parse'}? ${rule}: ${answer}${reason === undefined ? '' : ` (${reason})`}`;
}

function outcomeLines(resource: Resource): string[] {
  const { state, status, mime, size, timeMs, redirectTo, reason, change, stale, duplicateOf, leftOut } = resource;
  const facts = [status && `HTTP ${status}`, mime, size !== null && `${size} bytes`, timeMs !== null && `${timeMs} ms`];
  return [
    [state, ...facts].filter(Boolean).join(', '),
    state === 'DISCOVERED' && 'it is waiting to be fetched',
    redirectTo && `redirects to ${redirectTo}`,
    reason,
    duplicateOf && `the same page as ${duplicateOf}, whose records count`,
    leftOut && leftOut !== reason && `no content page: ${leftOut}`,
    change && `since the previous run: ${change}`,
    stale && 'this is from an earlier run: the latest has not reached it',
  ].flatMap((line) => (line ? `  ${line}` : []));
}

export function explain(url: string, options: ReadOptions): Promise<void> {
  return withStoredCrawl(options, async ({ crawl }) => {
    const row = await findRow(crawl, url);
    if (!row) {
      terminalLog().error(`${url} was never found: no page that the crawl of ${crawl.baseUrl} has read links to it.`);
      process.exitCode = EXIT.checkFailed;
      return;
    }
    const way = await wayTo(crawl, row);
    const { decisions } = row.notes;
    const lines = [
      requestLine(row),
      `Found at depth ${row.depth}`,
      ...way.map((step, index) => stepLine(step, way[index - 1])),
      'Decisions',
      ...(decisions.length > 0 ? decisions.map((decision) => decisionLine(decision, crawl)) : ['  no rule applies']),
      'Outcome',
      ...outcomeLines({ ...crawl.resourceOf(row), change: crawl.run > 1 ? row.change : null }),
    ];
    await print(lines.map((line) => `${printable(line)}\n`));
  });
}
