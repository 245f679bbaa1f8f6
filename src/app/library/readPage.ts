import { type PageContent, PageError } from '../../api/get.js';
import type { Log } from '../../api/plugin.js';
import type { Cause } from '../../api/records.js';
import type { GivenBody, PageClient, VisitedPage } from '../../engine/PageClient.js';
import { WARNINGS } from '../../model/RecordBuffer.js';
import { wordsOf } from '../../model/reasons.js';
import { placeKey } from '../../model/url/addressKey.js';
import { WORDING } from '../wording.js';
import { CONTENT_COLLECTIONS, contentOf, emptyPage, type Remarks } from './pageContent.js';

const MOST_FORWARDS = 5;
const MOST_FRAMES = 10;
/** In characters of Markdown. A page that says more is worth having, whatever else it does. */
const LITTLE_TEXT = 200;
const LOGIN_ADDRESS = /log[-_]?[io]n|sign[-_]?[io]n|\bo?auth\b|\bsso\b|session/i;

export interface Reading {
  client: PageClient;
  signal: AbortSignal | undefined;
  log: Pick<Log, 'warn'>;
  /** What to do about a page that only its scripts fill. */
  advice: string;
}

async function visit(url: string, reading: Reading, given?: GivenBody): Promise<[VisitedPage, PageContent, Remarks]> {
  const visited = await reading.client.visit(url, reading.signal, given);
  const { result, records } = visited;
  const firsts = records
    .filter(([name]) => CONTENT_COLLECTIONS.includes(name))
    .map(([name, lines]) => [name, JSON.parse(lines)]);
  const [page, remarks] = contentOf(visited.url, Object.fromEntries(firsts));
  page.status = result.status ?? 0;

  if (result.reason) {
    const standIn = firsts.length > 0 ? page : emptyPage(page.url, page.status, result.mime);
    const isErrorPage = page.status >= 400;
    throw new PageError(
      page.url,
      wordsOf(result.reason, WORDING),
      result.cause as Cause,
      isErrorPage ? standIn : undefined,
    );
  }
  if (remarks.problem) throw new PageError(page.url, remarks.problem, 'parse');
  if (firsts.length === 0) throw new PageError(page.url, `HTTP ${page.status} came without a page`, 'status', page);
  for (const line of records.find(([name]) => name === WARNINGS)?.[1].split('\n') ?? []) {
    reading.log.warn(JSON.parse(line).message);
  }
  return [visited, page, remarks];
}

function append(page: PageContent, frame: PageContent): void {
  for (const format of ['markdown', 'text', 'html'] as const) {
    if (page[format] !== undefined) page[format] = [page[format], frame[format]].filter(Boolean).join('\n\n');
  }
  for (const format of ['links', 'images'] as const) {
    if (page[format]) page[format] = [...new Set([...page[format], ...(frame[format] ?? [])])];
  }
}

/** What a reader gets at the URL: after the pages that only send one on, and with the frames that are its content. */
export async function readPage(url: string, reading: Reading, given?: GivenBody): Promise<PageContent> {
  let [visited, page, { frames = [] }] = await visit(url, reading, given);
  if (given) return page;

  const seen = new Set([url]);
  while (seen.size <= MOST_FORWARDS && page.markdown.length < LITTLE_TEXT && !page.actions) {
    const next = visited.signature?.forwardsTo ?? visited.destinations.at(-1);
    if (next === undefined || seen.has(next) || next === page.url) break;
    seen.add(next);
    [visited, page, { frames = [] }] = await visit(next, reading);
  }
  for (const frame of frames.slice(0, MOST_FRAMES)) append(page, (await visit(frame, reading))[1]);

  const { shell, shows } = visited.signature ?? {};
  if (shell && page.markdown.length < LITTLE_TEXT) {
    throw new PageError(page.url, `it shows next to nothing until its scripts run. ${reading.advice}`, 'parse', page);
  }
  const [asked, reached] = [url, page.url].map((one) => LOGIN_ADDRESS.test(one));
  if (shows === 'login' && reached && !asked && placeKey(url) !== placeKey(page.url) && !page.actions) {
    throw new PageError(url, `it leads to the login page ${page.url.split('?')[0]}`, 'wall', page);
  }
  if (shows === 'login' && !asked && visited.hasLogin && page.markdown.length < LITTLE_TEXT && !page.actions) {
    throw new PageError(url, 'it asks for a password, so the login or the cookies did not work', 'wall', page);
  }
  return page;
}
