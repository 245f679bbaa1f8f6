import type { FeatureHost, PlannedCrawl } from '../../engine/Feature.js';
import { wordsOf } from '../../model/reasons.js';
import type { Result } from '../../model/rows.js';
import { routeStart } from '../../model/url/routes.js';
import { type ParseResult, unanswered } from '../../model/Visit.js';
import type { Fetched, PageRequest, SiteSession } from '../../spiders/sites/SiteSession.js';
import type { Intercepted, PageTask } from '../../thinkers/protocol.js';
import type { ThinkerResult } from '../../thinkers/ThinkerPool.js';
import type { Submission } from '../../thinkers/ThinkerQueue.js';
import { Backlog } from './Backlog.js';
import { Gateway, type RenderedPage } from './Gateway.js';
import { type Failure, failure, type RenderHost, type Snapshot } from './protocol.js';
import { RendererPool } from './RendererPool.js';
import { because, RENDER_WORDING } from './reasons.js';
import { RENDERERS, type RenderSettings, SITE_RENDER } from './settings.js';
import { RENDERING, type RenderWhen, type Unrendered } from './slots.js';
import { Templates } from './Templates.js';

const MOST_LOGGED_FAILURES = 20;

function renderWhen({ mode, wait, click, scroll }: RenderSettings, url: string): RenderWhen {
  if (mode === 'always' || routeStart(url) >= 0) return 'always';
  return wait !== null || click !== null || scroll > 0 ? 'scripted' : 'auto';
}

/**
 * The stage between spider and thinker. A thinker sees each page first, and returns it unparsed if it needs a browser.
 */
export class RenderStage {
  /** How many pages the browser has run. */
  rendered = 0;
  readonly #pool: RendererPool;
  readonly #keepsBodies: boolean;
  readonly #backlog: Backlog;
  readonly #templates = new Templates();
  readonly #inTabs = new Map<number, RenderedPage>();
  readonly #gateway: Gateway;
  #nextId = 0;
  #failures = 0;

  constructor(
    executable: string,
    private readonly crawl: Pick<PlannedCrawl, 'settings' | 'plugins' | 'starts' | 'log'>,
    private readonly host: FeatureHost,
  ) {
    const { settings, plugins, starts, log } = crawl;
    const { tempDir } = host.output;
    this.#gateway = new Gateway(host, starts.first.mount);
    const load: RenderHost['load'] = async (id, request) => {
      const page = this.#inTabs.get(id);
      return page ? this.#gateway.load(page, request) : failure('rule', because('render.pageEnded'));
    };
    this.#pool = new RendererPool(
      settings.valuesOf(RENDERERS).count,
      { executable, tempDir },
      { load, warn: (message) => log.warn(message) },
    );
    this.#backlog = new Backlog(tempDir);
    this.#keepsBodies = plugins.some(({ plugin }) => plugin.bodies);
  }

  get load(): RendererPool['load'] {
    return this.#pool.load;
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  /**
   * The browser's cached response to a request of the crawl. Never used if a plugin keeps bodies: the cache stores
   * none.
   */
  responseTo(request: PageRequest): Fetched | undefined {
    return this.#keepsBodies ? undefined : this.#gateway.responseTo(request);
  }

  /** Stands in for `ThinkerPool.think`. If the page is rendered, the task gets the rendered body and headers. */
  async think(
    submission: Submission & { task: PageTask },
    session: SiteSession,
  ): Promise<ThinkerResult<ParseResult> | { failed: Result }> {
    const { thinkers } = this.host;
    const { task } = submission;
    const { settings, baseSite } = session.site;
    const render = settings.valuesOf(SITE_RENDER);
    if (render.mode === 'never' || (task.checkOnly && !baseSite)) return thinkers.think(submission);
    const rendering = RENDERING.put(task, { when: renderWhen(render, task.url) });
    const first = await thinkers.think<ParseResult | Intercepted<Unrendered>>(submission);
    if (!('value' in first && 'intercepted' in first.value)) return first as ThinkerResult<ParseResult>;

    const { intercepted: unrendered, measured } = first.value;
    const take = await this.#backlog.put(unrendered.document);
    unrendered.document = new Uint8Array();
    const [document, result] = await this.#pool.withTab(async () => {
      const document = take();
      return [document, await this.#render(task, { ...unrendered, document }, session)] as const;
    });
    if (result && 'cause' in result) return { failed: this.#failed(task, result) };
    const { 'content-encoding': _, ...headers } = task.headers;
    if (result) headers['content-type'] = `${task.mime}; charset=utf-8`;
    const rendered = result && {
      destinations: result.destinations,
      askingLinks: result.askingLinks,
      warnings: result.warnings,
    };
    Object.assign(task, {
      headers,
      rendered,

      payload: { bytes: result?.html ?? document },
    });
    rendering.when = undefined;
    const second = await thinkers.think<ParseResult>(submission);
    if ('value' in second && !result) Object.assign(second.value, measured);
    return second;
  }

  /** Resolves to undefined for a page whose template has turned out to be static. */
  async #render(task: PageTask, page: Unrendered, session: SiteSession): Promise<Snapshot | Failure | undefined> {
    const { url, mime, site } = task;
    const template = RENDERING.in(task)?.when === 'auto' && !page.isAppShell ? `${site} ${page.template}` : undefined;
    if (template && !this.#templates.isWorthRendering(template)) return undefined;
    const { valuesOf, userAgent, timeout, useCookies } = session.site.settings;
    const policy = task.headers['referrer-policy'];
    const id = this.#nextId++;
    this.#inTabs.set(id, { url, session });
    const result = await this.#pool.render({
      ...valuesOf(SITE_RENDER),
      id,
      url,
      body: page.document,
      headers: { 'content-type': `${mime}; charset=${page.encoding}`, ...(policy && { 'referrer-policy': policy }) },
      userAgent,
      cookies: (useCookies && this.host.store.cookies.headerFor(url, { http: false })) || '',
      isAppShell: page.isAppShell || routeStart(url) >= 0,
      isGuarded: this.host.parts().some((part) => part.guards?.(session.site)),
      timeoutMs: timeout,
      maxBytes: task.maxBytes,
    });
    this.#inTabs.delete(id);
    this.rendered++;
    if (template && 'html' in result) this.#templates.learn(template, result.hasGained);
    return result;
  }

  /** Logs no warning for a missing route, which is a 404 like any other. */
  #failed({ url, mime }: PageTask, { cause, reason, status }: Failure): Result {
    if (cause !== 'status' && ++this.#failures <= MOST_LOGGED_FAILURES) {
      this.crawl.log.warn(`${url} could not be rendered: ${wordsOf(reason, RENDER_WORDING)}`);
    }
    const state = cause === 'robots' || cause === 'private' ? 'FETCH_FORBIDDEN' : 'FETCH_ERROR';
    return { ...unanswered(state, cause, reason), status, mime };
  }
}
