import type { BrowserLogin, BrowserSession, FeatureHost, PlannedCrawl, WebStorage } from '../../engine/Feature.js';
import { firstOf } from '../../model/firstOf.js';
import type { RecordLines } from '../../model/RecordBuffer.js';
import { wordsOf } from '../../model/reasons.js';
import { originOf } from '../../model/url/target.js';
import type { Fetched, PageRequest, SiteSession } from '../../spiders/sites/SiteSession.js';
import { configuredHeader, Gateway, type RenderedPage } from './Gateway.js';
import { type Failure, failure, type RenderTask, type Snapshot } from './protocol.js';
import { Recorder } from './Recorder.js';
import { RendererPool } from './RendererPool.js';
import { because, RENDER_WORDING } from './reasons.js';
import { Screenshots } from './Screenshots.js';
import { RENDERERS, SITE_RENDER } from './settings.js';

type Given = Pick<RenderTask, 'url' | 'headers' | 'maxBytes'> & Partial<RenderTask>;

export interface Rendered {
  snapshot: Snapshot;
  /** To be committed with the page. */
  records: RecordLines[];
}

/** The first language of the site's Accept-Language header, or else the system's. */
function languageOf({ site }: SiteSession): string {
  const configured = /^\s*([a-z]{2,3}(-\w{2,8})*)/i.exec(configuredHeader(site, 'accept-language') ?? '')?.[1];
  return configured ?? new Intl.DateTimeFormat().resolvedOptions().locale;
}

/** Takes in the values that an application has renewed, as it does with a token. */
function renew(storage: WebStorage, given: WebStorage, found: WebStorage): void {
  for (const area of ['local', 'session'] as const) {
    for (const [name, value] of Object.entries(given[area]))
      if (found[area][name] && found[area][name] !== value) storage[area][name] = found[area][name];
  }
}

/** Runs pages in the browser, each with its site's cookies, storage and settings. */
export class Renderer {
  /** How many pages the browser has run. */
  rendered = 0;
  readonly pool: RendererPool;
  readonly takesScreenshots: boolean;
  readonly #screenshots: Screenshots;
  readonly #inTabs = new Map<number, RenderedPage>();
  readonly #gateway: Gateway;
  readonly #recorder: Recorder | undefined;
  readonly #keepsBodies: boolean;
  #nextId = 0;

  constructor(
    executable: string,
    { settings, plugins, starts, log }: PlannedCrawl,
    private readonly host: FeatureHost,
  ) {
    const { count } = settings.valuesOf(RENDERERS);
    this.takesScreenshots = plugins.some(({ plugin }) => plugin.screenshots);
    this.#keepsBodies = plugins.some(({ plugin }) => plugin.bodies);
    this.#recorder = plugins.some(({ plugin }) => plugin.subrequests) ? new Recorder(host) : undefined;
    this.#screenshots = new Screenshots(host);
    const gateway = new Gateway(host, starts.first.mount, settings.proxy, this.#recorder);
    this.#gateway = gateway;
    const forPage = async <T>(id: number, work: (page: RenderedPage) => T | Promise<T>): Promise<T | Failure> => {
      const page = this.#inTabs.get(id);
      return page ? work(page) : failure('rule', because('render.pageEnded'));
    };
    const { recordsRequests } = this;
    this.pool = new RendererPool(
      count,
      {
        executable,
        tempDir: host.output.tempDir,
        recordsRequests,
        loadsAssets: this.takesScreenshots || recordsRequests,
      },
      {
        load: (id, request) => forPage(id, (page) => gateway.load(page, request)),
        permitSocket: (id, url) => forPage(id, (page) => gateway.permitSocket(page, url)),
        refuseMessage: (id, url, body) => forPage(id, (page) => gateway.refuseMessage(page, url, body)),
        acceptCookies: (id, cookies) => forPage(id, (page) => gateway.acceptCookies(page, cookies)),
        warn: (message) => log.warn(message),
      },
    );
  }

  get recordsRequests(): boolean {
    return this.#recorder !== undefined;
  }

  /** What the browser has fetched already. A plugin that keeps bodies needs the file, which only a recorder has. */
  responseTo(request: PageRequest): Fetched | undefined {
    return this.#keepsBodies ? this.#recorder?.responseTo(request) : this.#gateway.responseTo(request);
  }

  /** Call with a tab of `pool.withTab`. A page that stays blank is given a second try, with more time. */
  async render(given: Given, session: SiteSession): Promise<Rendered | Failure> {
    const first = await this.#render(given, session);
    this.rendered++;
    return 'cause' in first && first.reason[0] === 'render.blank'
      ? this.#render({ ...given, isSecondTry: true }, session)
      : first;
  }

  async logIn(login: BrowserLogin, session: SiteSession): Promise<BrowserSession | { problem: string }> {
    const page: RenderedPage = { url: login.url, session, login };
    const maxBytes = session.site.settings.max.parseBytes;
    const given = { url: login.url, headers: {}, maxBytes, login, wait: null, click: null, scroll: 0 };
    const result = await this.#run(page, { ...given, isSecondTry: true });
    const refusal = page.refusal ?? ('cause' in result ? result : undefined);
    if (refusal || 'cause' in result) return { problem: wordsOf((refusal as Failure).reason, RENDER_WORDING) };
    const { asksPassword, storage = {} } = result;
    return { asksPassword, storage, passwordStatus: page.passwordStatus };
  }

  /** For a run that is accepted. */
  async conclude(): Promise<void> {
    await this.#recorder?.removeUnused();
    await this.#screenshots.removeUnused();
  }

  async #render(given: Given, session: SiteSession): Promise<Rendered | Failure> {
    const { url } = given;
    const storage = firstOf(this.host.parts(), (part) => part.webStorageAt?.(session.site));
    const task = { ...given, storage: structuredClone(storage) };
    const page: RenderedPage = { url, session, exchanges: this.#recorder && [] };
    const snapshot = await this.#run(page, task);
    if ('cause' in snapshot) return snapshot;
    const found = snapshot.storage?.[originOf(url)];
    if (storage && task.storage && found) {
      renew(storage, task.storage, found);
      this.host.secrets.addStored(storage);
    }
    const records = this.#recorder?.keep(page, storage) ?? [];
    if (snapshot.screenshot) records.push(await this.#screenshots.keep(url, snapshot.screenshot));
    return { snapshot, records };
  }

  async #run(page: RenderedPage, given: Given): Promise<Snapshot | Failure> {
    const { site } = page.session;
    const { valuesOf, userAgent, timeout, useCookies } = site.settings;
    if (this.#recorder) this.host.secrets.addHeaders(site.profile.secretHeaders);
    const id = this.#nextId++;
    this.#inTabs.set(id, page);
    const result = await this.pool.render({
      ...valuesOf(SITE_RENDER),
      id,
      userAgent,
      language: languageOf(page.session),
      cookies: useCookies ? this.host.store.cookies.savedFor(page.url, configuredHeader(site, 'cookie')) : [],
      isGuarded: !page.login && this.host.parts().some((part) => part.guards?.(site)),
      timeoutMs: timeout,
      ...given,
    });
    this.#inTabs.delete(id);
    return result;
  }
}
