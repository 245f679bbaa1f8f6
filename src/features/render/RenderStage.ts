import type { FeatureHost, PageHost, PlannedCrawl } from '../../engine/Feature.js';
import { isPage } from '../../model/flags.js';
import { Recent } from '../../model/Recent.js';
import { WARNINGS } from '../../model/RecordBuffer.js';
import { wordsOf } from '../../model/reasons.js';
import { type Result, UNREAD } from '../../model/rows.js';
import { routeStart } from '../../model/url/routes.js';
import { originOf } from '../../model/url/target.js';
import { type ParseResult, unanswered } from '../../model/Visit.js';
import type { SiteSession } from '../../spiders/sites/SiteSession.js';
import type { Intercepted, PageTask } from '../../thinkers/protocol.js';
import type { ThinkerResult } from '../../thinkers/ThinkerPool.js';
import type { Submission } from '../../thinkers/ThinkerQueue.js';
import { Backlog } from './Backlog.js';
import { Kinds } from './kinds/Kinds.js';
import { type Failure, PAGE_HEADERS } from './protocol.js';
import { type Rendered, Renderer } from './Renderer.js';
import { RENDER_WORDING } from './reasons.js';
import { type RenderSettings, SITE_RENDER } from './settings.js';
import { RENDERING, type Rendering, type RenderWhen, type Unrendered } from './slots.js';

const MOST_LOGGED_FAILURES = 20;
/** What is learnt of a site takes up to half a megabyte. */
const MOST_SITES = 64;

type PageSubmission = Submission & { task: PageTask };

interface Job extends Pick<Intercepted, 'measured'> {
  page: Unrendered;
  /** Takes the document out of the backlog. */
  take(): Uint8Array;
  isSample: boolean;
  takesScreenshot: boolean;
}

function renderWhen({ mode, wait, click, scroll, actions }: RenderSettings, url: string): RenderWhen {
  if (mode === 'always' || actions || routeStart(url) >= 0) return 'always';
  return wait !== null || click !== null || scroll > 0 ? 'scripted' : 'auto';
}

/** What the earlier single pages of the site have taught. */
function learntAt({ commons, starts }: PlannedCrawl): Kinds | undefined {
  const learnt = commons?.keep('kinds', () => ({
    bySite: new Recent<Kinds>(MOST_SITES),
    close: async () => undefined,
  }));
  return learnt?.bySite.get(originOf(starts.first.url), () => new Kinds());
}

function addRecords(parseResult: ParseResult, { snapshot, records }: Rendered): void {
  const warnings = snapshot.warnings.map((message) => JSON.stringify({ message }));
  const earlier = parseResult.records.find(([collection]) => collection === WARNINGS);
  if (earlier) earlier[1] = [earlier[1], ...warnings].join('\n');
  else if (warnings.length > 0) parseResult.records.push([WARNINGS, warnings.join('\n')]);
  parseResult.records.push(...records);
}

/**
 * The stage between spider and thinker. A thinker sees each page first, and returns it unparsed if it needs a browser.
 */
export class RenderStage {
  readonly renderer: Renderer;
  readonly backlog: Backlog;
  readonly #kinds: Kinds;
  #failures = 0;

  /** `crawlHost` is the same host, where pages are stored. */
  constructor(
    executable: string,
    private readonly crawl: PlannedCrawl,
    private readonly host: PageHost,
    crawlHost: FeatureHost | undefined,
  ) {
    this.renderer = new Renderer(executable, crawl, host, crawlHost);
    this.#kinds = (!crawlHost && learntAt(crawl)) || new Kinds();
    this.backlog = new Backlog(host.output.tempDir, () => host.scheduler.wakeAll());
  }

  /** Stands in for `ThinkerPool.think`. If the page is rendered, the task gets the rendered body and headers. */
  async think(
    submission: PageSubmission,
    session: SiteSession,
  ): Promise<ThinkerResult<ParseResult> | { failed: Result }> {
    const { task } = submission;
    const { settings, baseSite } = session.site;
    const render = settings.valuesOf(SITE_RENDER);
    if (render.mode === 'never' || (task.checkOnly && !baseSite)) return this.host.thinkers.think(submission);
    const when = renderWhen(render, task.url);
    const takesScreenshot = this.renderer.takesScreenshots && !task.checkOnly;
    const { isRendered = false, reading } = submission.stored?.copy ?? {};
    const mustRender = takesScreenshot || isRendered || reading === UNREAD;
    const rendering = RENDERING.put(task, {
      when: takesScreenshot ? 'always' : when,
      onlyUnfilled: render.mode === 'unfilled' && when === 'auto' && !mustRender,
      named: this.#kinds.named.memory,
      staticKinds: mustRender ? undefined : this.#kinds.static.memory,
    });
    let measured: Intercepted['measured'];
    for (;;) {
      rendering.sought = this.#kinds.sought;
      const read = await this.host.thinkers.think<ParseResult | Intercepted<Unrendered>>(submission);
      if (!('value' in read)) return read;
      if (!('intercepted' in read.value)) return { value: Object.assign(read.value, measured) };
      const page = read.value.intercepted;
      measured ??= read.value.measured;
      const take = await this.backlog.put(page.document);
      page.document = new Uint8Array();
      const { 'content-encoding': _, ...decoded } = task.headers;
      task.headers = decoded;
      const use = when === 'auto' ? await this.#kinds.decide(page.kind, mustRender || page.isSpotCheck) : 'render';
      if (use !== 'skip') {
        const job = { page, take, isSample: use === 'sample', takesScreenshot, measured };
        return this.#renderAndRead(submission, session, rendering, job);
      }
      // The samples may have shown that the page is of another kind after all, so a thinker decides again.
      task.payload = { bytes: take() };
    }
  }

  async #renderAndRead(
    submission: PageSubmission,
    session: SiteSession,
    rendering: Rendering,
    job: Job,
  ): Promise<ThinkerResult<ParseResult> | { failed: Result }> {
    const { task } = submission;
    const { page, isSample, takesScreenshot } = job;
    const isFrame = submission.stored !== undefined && !isPage(submission.stored.flags);
    const own = Object.entries(task.headers).filter(([name]) => PAGE_HEADERS.includes(name));
    const headers = { ...Object.fromEntries(own), 'content-type': `${task.mime}; charset=${page.encoding}` };
    const [body, result] = await this.renderer.pool
      .withTab(async () => {
        const body = job.take();
        const given = { url: task.url, body, headers, maxBytes: task.maxBytes, isSample, takesScreenshot, isFrame };
        return [body, await this.renderer.render(given, session)] as const;
      })
      .catch((error: unknown) => {
        if (isSample) this.#kinds.learn(page.kind, undefined);
        throw error;
      });
    const gains = !isSample || this.#kinds.learn(page.kind, 'cause' in result ? undefined : result.snapshot.sample);
    if ('cause' in result) return { failed: this.#failed(task, result) };
    const { html, tree, destinations, askingLinks, asksPassword } = result.snapshot;
    // A sample that gains nothing is read as the rest of its kind are, unless a refresh has to load its files again.
    const isRendered = gains || this.renderer.recordsRequests;
    task.payload = { bytes: isRendered ? html : body };
    task.scriptErrors = result.snapshot.scriptErrors;
    task.url = result.snapshot.actions?.url ?? task.url;
    if (isRendered) {
      task.headers['content-type'] = `${task.mime}; charset=utf-8`;
      task.rendered = { tree, destinations, askingLinks, asksPassword };
    }
    Object.assign(rendering, { when: undefined, mark: isSample ? { kind: page.kind, isSkipped: !gains } : undefined });
    const read = await this.host.thinkers.think<ParseResult>(submission);
    if ('value' in read) addRecords(Object.assign(read.value, isRendered ? undefined : job.measured), result);
    return read;
  }

  /** Logs no warning for a missing route, which is a 404 like any other. */
  #failed({ url, mime }: PageTask, { cause, reason, status }: Failure): Result {
    if (cause !== 'status' && reason[0] !== 'render.pageEnded' && ++this.#failures <= MOST_LOGGED_FAILURES) {
      this.crawl.log.warn(`${url} could not be rendered: ${wordsOf(reason, RENDER_WORDING)}`);
    }
    const state = cause === 'robots' || cause === 'private' ? 'FETCH_FORBIDDEN' : 'FETCH_ERROR';
    return { ...unanswered(state, cause, reason), status, mime };
  }
}
