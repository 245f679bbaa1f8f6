// The routes that answer at once: scrape, parse and map.

import { PageError } from '../../api/get.js';
import { Semaphore } from '../../model/Semaphore.js';
import { unlessAborted } from '../../model/unlessAborted.js';
import { ApiError, badRequest, tooMany } from './ApiError.js';
import { type Api, type Call, ownOrigin, type Services, spellingsOf } from './context.js';
import { documentOf, type PageRequest } from './document.js';
import { OF_SCRAPES } from './Files.js';
import { formatOptions, mapOptions, scrapeOptions, wantedBy } from './options.js';
import { MAP, PARSE, readRequest, SCRAPE } from './requests.js';

const DEFAULT_TIMEOUT_MS = 60_000;
/** For a request whose own time limit begins only with its turn. */
const LONGEST_MS = 360_000;

function timedOut(ms: number): ApiError {
  return new ApiError(408, 'SCRAPE_TIMEOUT', `It took longer than ${ms} ms (timeout).`);
}

/** Work that holds its caller's connection: so much at once, so much waiting, and none once the caller has left. */
class Gate {
  readonly #slots: Semaphore;

  constructor(
    size: number,
    private readonly queue: number,
    private readonly key: string,
  ) {
    this.#slots = new Semaphore(size);
  }

  #checkRoom(): void {
    const { size, busy, waiting } = this.#slots;
    if (busy < size || waiting < this.queue) return;
    throw tooMany(`${size} such requests run and ${this.queue} wait (${this.key}, jspider.serve.queue).`);
  }

  async run<T>({ env }: Call, timeoutMs: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.#checkRoom();
    const stop = new AbortController();
    const abort = (): void => stop.abort(timedOut(timeoutMs));
    const timer = setTimeout(abort, timeoutMs);
    env.outgoing.once('close', abort);
    const begin = async (): Promise<T> => {
      stop.signal.throwIfAborted();
      return work(stop.signal);
    };
    try {
      return await unlessAborted(this.#slots.run(begin), stop.signal);
    } finally {
      clearTimeout(timer);
      env.outgoing.off('close', abort);
    }
  }
}

async function uploadOf({ req }: Call): Promise<{ file: File; options: string }> {
  const form = await req.formData().catch((error) => {
    if (error instanceof TypeError) return undefined;
    throw error;
  });
  const [file, options] = [form?.get('file'), form?.get('options') ?? '{}'];
  if (!file || typeof file === 'string')
    throw badRequest('Send multipart/form-data, with the file in the field "file".');
  return { file, options: typeof options === 'string' ? options : await options.text() };
}

export function addPageRoutes(api: Api, { engine, jobs, limits }: Services): void {
  const pages = new Gate(limits.scrapes, limits.queue, 'jspider.serve.scrapes');
  const maps = new Gate(limits.jobs, limits.queue, 'jspider.serve.jobs');
  const keeper =
    (call: Call): PageRequest['keep'] =>
    (dataUrl: string) =>
      jobs.files.keep(dataUrl, OF_SCRAPES, ownOrigin(call));

  api.post('/v2/scrape', async (call) => {
    const request = readRequest(SCRAPE, await call.req.text());
    const [{ shown, whole }, options] = [spellingsOf(request.url), scrapeOptions(request)];
    const full = options.actions?.some(({ type }) => type === 'screenshot' || type === 'pdf') && jobs.diskProblem();
    if (full) throw tooMany(full);
    const asked = { sourceURL: shown, wanted: wantedBy(request), keep: keeper(call) };
    const data = await pages
      .run(call, request.timeout ?? DEFAULT_TIMEOUT_MS + request.waitFor, (signal) =>
        engine.get(whole, { ...options, signal }),
      )
      .then(
        (page) => documentOf(page, asked),
        (error) => {
          // The site has answered, and clients look for its status in the metadata.
          if (error instanceof PageError && error.page)
            return documentOf(error.page, { ...asked, error: error.reason });
          throw error;
        },
      );
    return call.json({ success: true, data });
  });

  api.post('/v2/parse', async (call) => {
    // An upload is read only in its turn, which bounds the memory that uploads take.
    const data = await pages.run(call, LONGEST_MS, async (callerLeft) => {
      const { file, options: json } = await uploadOf(call);
      const request = readRequest(PARSE, json);
      const { actions, ...options } = formatOptions(request);
      if (actions?.length) throw badRequest('formats: a screenshot is not supported for a file.');
      const timeoutMs = request.timeout ?? DEFAULT_TIMEOUT_MS;
      const signal = AbortSignal.any([callerLeft, AbortSignal.timeout(timeoutMs)]);
      const bytes = new Uint8Array(await file.arrayBuffer());
      const page = await engine
        .parse({ bytes, name: file.name, type: file.type }, { ...options, signal })
        .catch((error) => {
          throw signal.aborted ? timedOut(timeoutMs) : error;
        });
      return documentOf(page, { sourceURL: file.name, wanted: wantedBy(request), keep: keeper(call) });
    });
    return call.json({ success: true, data });
  });

  api.post('/v2/map', async (call) => {
    const request = readRequest(MAP, await call.req.text());
    const { whole } = spellingsOf(request.url);
    const gaps: string[] = [];
    const options = { ...mapOptions(request), onGap: (reason: string): void => void gaps.push(reason) };
    const links = await maps.run(call, LONGEST_MS, (signal) => engine.map(whole, { ...options, signal }));
    return call.json({
      success: true,
      links,
      warning: gaps.length > 0 ? `Pages may be missing. ${gaps.join(' ')}` : undefined,
    });
  });
}
