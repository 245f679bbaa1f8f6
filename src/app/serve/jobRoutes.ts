// The routes of crawls and batches.

import { validateHeaderName, validateHeaderValue } from 'node:http';
import { messageOf } from '../../api/errors.js';
import { originOf } from '../../model/url/target.js';
import type { SharedEngine } from '../library/SharedEngine.js';
import { ApiError, badRequest } from './ApiError.js';
import { type Api, type Call, ownOrigin, type Services, spellingsOf } from './context.js';
import { withData } from './document.js';
import { derivedId } from './ids.js';
import type { Job } from './Job.js';
import type { Jobs, NewJob } from './Jobs.js';
import { batchOptions, crawlOptions, scrapeOptions, wantedBy } from './options.js';
import { BATCH, type BatchRequest, CRAWL, readRequest, type ScrapeOptions, type WebhookRequest } from './requests.js';

const PATHS = { crawl: '/v2/crawl', batch: '/v2/batch/scrape' } as const;
const MOST_ANSWER_BYTES = 10 * 1000 * 1000;
/** A batch's further sites are checked only as they are fetched. */
const MOST_CHECKED_SITES = 50;

type Spellings = ReturnType<typeof spellingsOf>;

async function checkWebhook(engine: SharedEngine, { url, headers }: WebhookRequest): Promise<void> {
  try {
    for (const [name, value] of Object.entries(headers)) {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    }
  } catch (error) {
    throw badRequest(`webhook.headers: ${messageOf(error)}.`);
  }
  await engine.refusePrivate(spellingsOf(url).whole);
}

async function sortUrls(
  engine: SharedEngine,
  request: BatchRequest,
): Promise<{ valid: Spellings[]; invalidURLs: string[] }> {
  const checks = new Map<string, Promise<void>>();
  const check = async (given: string): Promise<Spellings> => {
    const spellings = spellingsOf(given);
    const origin = originOf(spellings.requested);
    if (!checks.has(origin) && checks.size < MOST_CHECKED_SITES) checks.set(origin, engine.refusePrivate(origin));
    await checks.get(origin);
    return spellings;
  };
  const results = await Promise.allSettled(request.urls.map(check));
  const valid = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  const refused = results.find((result) => result.status === 'rejected');
  if (refused && (!request.ignoreInvalidURLs || valid.length === 0)) throw refused.reason;
  return { valid, invalidURLs: request.urls.filter((_, index) => results[index].status === 'rejected') };
}

function countIn({ req }: Call, name: string, fallback: number): number {
  const text = req.query(name);
  if (text !== undefined && !/^\d{1,15}$/.test(text)) throw badRequest(`${name} is a whole number.`);
  return Number(text ?? fallback);
}

function statusOf(call: Call, job: Job, jobs: Jobs): string {
  const { id, kind, status, error, limit } = job.state;
  const [skip, most] = [countIn(call, 'skip', 0), Math.max(1, countIn(call, 'limit', Number.MAX_SAFE_INTEGER))];
  const { jsons, last, hasMore } = job.results.after(skip, most, MOST_ANSWER_BYTES);
  const completed = job.results.count;
  const query = `skip=${last}${call.req.query('limit') ? `&limit=${most}` : ''}`;
  // An empty page ends the chain, or a client that follows `next` would go round for as long as the job runs.
  const goesOn = hasMore || (job.isRunning && (jsons.length > 0 || call.req.query('skip') === undefined));
  const fields = {
    success: true,
    status,
    completed,
    creditsUsed: completed,
    error,
    total: kind === 'batch' ? limit : Math.min(limit, completed + (job.isRunning ? job.pending : 0)),
    expiresAt: new Date(jobs.expiryOf(job)).toISOString(),
    next: goesOn ? `${ownOrigin(call)}${PATHS[kind]}/${id}?${query}` : null,
  };
  return withData(fields, jsons);
}

function errorsOf({ state, results }: Job): object {
  const problems = results.errors();
  const errors = problems.filter(({ byRobots }) => !byRobots);
  return {
    errors: errors.map(({ url, timestamp, error, code }) => ({
      id: derivedId(state.id, url),
      timestamp,
      url,
      code,
      error,
    })),
    robotsBlocked: problems.filter(({ byRobots }) => byRobots).map(({ url }) => url),
  };
}

export function addJobRoutes(api: Api, { engine, jobs }: Services): void {
  type Own = Pick<NewJob, 'kind' | 'limit' | 'dropsCopies' | 'options' | 'webhook'>;

  async function accept(call: Call, urls: Spellings[], scrape: ScrapeOptions, own: Own): Promise<object> {
    await engine.check(own.options ?? {});
    if (own.webhook) await checkWebhook(engine, own.webhook);
    const [{ requested, whole }] = urls;
    const hasUser = urls.some((url) => new URL(url.whole).username !== '');
    const { id } = jobs.add({
      ...own,
      url: requested,
      start: whole,
      origin: ownOrigin(call),
      wanted: wantedBy(scrape),
      given: urls.map((url) => [url.requested, url.shown, url.whole]),
      isPrivate: hasUser || Object.keys(scrape.headers).length > 0 || Boolean(scrape.actions?.length),
      pageOptions: scrapeOptions(scrape),
      idempotencyKey: call.req.header('x-idempotency-key'),
    }).state;
    return { success: true, id, url: `${ownOrigin(call)}${PATHS[own.kind]}/${id}` };
  }

  api.post(PATHS.crawl, async (call) => {
    jobs.checkRoom();
    const request = readRequest(CRAWL, await call.req.text());
    const { limit, webhook, deduplicateSimilarURLs: dropsCopies } = request;
    const url = spellingsOf(request.url);
    await engine.refusePrivate(url.whole);
    const own = { kind: 'crawl', limit, dropsCopies, webhook, options: crawlOptions(request) } as const;
    return call.json(await accept(call, [url], request.scrapeOptions, own));
  });

  api.post(PATHS.batch, async (call) => {
    jobs.checkRoom();
    const request = readRequest(BATCH, await call.req.text());
    const { valid, invalidURLs } = await sortUrls(engine, request);
    const options = batchOptions(
      request,
      valid.map(({ whole }) => whole),
    );
    const limit = new Set(valid.map(({ shown }) => shown)).size;
    const own = { kind: 'batch', limit, dropsCopies: false, webhook: request.webhook, options } as const;
    return call.json({ ...(await accept(call, valid, request, own)), invalidURLs });
  });

  // Whoever has a job's id can read its pages, so the list leaves out the jobs that may be logged in.
  api.get(`${PATHS.crawl}/active`, (call) => {
    const listed = jobs.running
      .map(({ state }) => state)
      .filter(({ kind, isPrivate }) => kind === 'crawl' && !isPrivate);
    return call.json({
      success: true,
      crawls: listed.map(({ id, url, limit }) => ({ id, teamId: 'jspider', url, options: { limit } })),
    });
  });

  for (const path of Object.values(PATHS)) {
    api.get(`${path}/:id`, (call) =>
      call.body(statusOf(call, jobs.find(call.req.param('id')), jobs), 200, { 'content-type': 'application/json' }),
    );
    api.get(`${path}/:id/errors`, (call) => call.json(errorsOf(jobs.find(call.req.param('id')))));
    api.delete(`${path}/:id`, (call) => {
      const job = jobs.find(call.req.param('id'));
      job.end('cancelled');
      if (job.state.status !== 'cancelled')
        throw new ApiError(409, 'CONFLICT', `The job has ${job.state.status} already.`);
      return call.json({ success: true, status: 'cancelled', message: 'The job is cancelled.' });
    });
  }
}
