import type { PageAction } from '../../api/actions.js';
import type { Log } from '../../api/plugin.js';
import type {
  BrowserLogin,
  BrowserSession,
  FeatureHost,
  PageHost,
  PlannedCrawl,
  WebStorage,
} from '../../engine/Feature.js';
import { firstOf } from '../../model/firstOf.js';
import { headerIn } from '../../model/headers.js';
import type { RecordLines } from '../../model/RecordBuffer.js';
import { wordsOf } from '../../model/reasons.js';
import { originOf } from '../../model/url/target.js';
import type { Fetched, PageRequest, SiteSession } from '../../spiders/sites/SiteSession.js';
import { BrowserThread } from './BrowserThread.js';
import { Gateway, type RenderedPage } from './Gateway.js';
import type { Failure, RenderTask, Snapshot } from './protocol.js';
import { Recorder } from './Recorder.js';
import { RendererPool } from './RendererPool.js';
import { RENDER_WORDING } from './reasons.js';
import { Screenshots } from './Screenshots.js';
import { RENDERERS, SITE_RENDER } from './settings.js';

const ACTIONS = 'actions';

const isPicture = ({ type }: PageAction): boolean => type === 'screenshot' || type === 'pdf';

type Given = Pick<RenderTask, 'url' | 'headers' | 'maxBytes'> & Partial<RenderTask>;

export interface Rendered {
  snapshot: Snapshot;
  /** To be committed with the page. */
  records: RecordLines[];
}

/** The first language of the site's Accept-Language header, or else the system's. */
function languageOf({ site }: SiteSession): string {
  const configured = /^\s*([a-z]{2,3}(-\w{2,8})*)/i.exec(
    headerIn(site.profile.secretHeaders, 'accept-language') ?? '',
  )?.[1];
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
  readonly #screenshots: Screenshots | undefined;
  readonly #gateway: Gateway;
  readonly #recorder: Recorder | undefined;
  readonly #keepsBodies: boolean;

  /** `crawlHost` is the same host, where pages are stored. */
  constructor(
    executable: string,
    { settings, plugins, starts, log, commons }: PlannedCrawl,
    private readonly host: PageHost,
    crawlHost: FeatureHost | undefined,
  ) {
    const { count } = settings.valuesOf(RENDERERS);
    this.takesScreenshots = plugins.some(({ plugin }) => plugin.screenshots);
    this.#keepsBodies = plugins.some(({ plugin }) => plugin.bodies);
    this.#recorder =
      crawlHost && plugins.some(({ plugin }) => plugin.subrequests) ? new Recorder(crawlHost) : undefined;
    this.#screenshots = crawlHost && new Screenshots(crawlHost);
    this.#gateway = new Gateway(host, starts.first.mount, settings.proxy, this.#recorder);
    const { recordsRequests } = this;
    const shared = recordsRequests ? undefined : commons;
    const open = ({ tempDir }: { tempDir: string }, loadsFonts: boolean, told: Log): BrowserThread =>
      new BrowserThread(count, { executable, tempDir, recordsRequests, loadsFonts }, (message) => told.warn(message));
    const acts = settings.valuesOf(RENDERERS).hasActions;
    const browser =
      shared?.keep(`browser ${executable}`, () => open(shared, true, shared.log)) ??
      open(host.output, this.takesScreenshots || recordsRequests || acts, log);
    this.pool = new RendererPool(count, browser, shared !== undefined);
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
    // An action may have sent a form.
    return 'cause' in first &&
      first.reason[0] === 'render.blank' &&
      !session.site.settings.valuesOf(SITE_RENDER).actions
      ? this.#render({ ...given, isSecondTry: true }, session)
      : first;
  }

  async logIn(login: BrowserLogin, session: SiteSession): Promise<BrowserSession | { problem: string }> {
    const page: RenderedPage = { url: login.url, session, login };
    const maxBytes = session.site.settings.max.parseBytes;
    const given = {
      url: login.url,
      headers: {},
      maxBytes,
      login,
      wait: null,
      click: null,
      scroll: 0,
      actions: undefined,
    };
    const result = await this.#run(page, { ...given, isSecondTry: true });
    const refusal = page.refusal ?? ('cause' in result ? result : undefined);
    if (refusal || 'cause' in result) return { problem: wordsOf((refusal as Failure).reason, RENDER_WORDING) };
    const { asksPassword, storage = {} } = result;
    return { asksPassword, storage, passwordStatus: page.passwordStatus };
  }

  /** For a run that is accepted. */
  async conclude(): Promise<void> {
    await this.#recorder?.removeUnused();
    await this.#screenshots?.removeUnused();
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
    if (snapshot.actions)
      records.push([ACTIONS, JSON.stringify({ url: snapshot.actions.url ?? url, ...snapshot.actions.results })]);
    if (snapshot.screenshot && this.#screenshots) records.push(await this.#screenshots.keep(url, snapshot.screenshot));
    return { snapshot, records };
  }

  async #run(page: RenderedPage, given: Given): Promise<Snapshot | Failure> {
    const { site } = page.session;
    const { valuesOf, userAgent, timeout, useCookies } = site.settings;
    if (this.#recorder) this.host.secrets.addHeaders(site.profile.secretHeaders);
    const rendering = valuesOf(SITE_RENDER);
    const gateway = this.#gateway;
    const task = {
      ...rendering,
      loadsAssets: this.takesScreenshots || this.recordsRequests || rendering.actions?.some(isPicture) === true,
      userAgent,
      language: languageOf(page.session),
      cookies: useCookies
        ? this.host.store.cookies.savedFor(page.url, headerIn(site.profile.secretHeaders, 'cookie'))
        : [],
      isGuarded: !page.login && this.host.parts().some((part) => part.guards?.(site)),
      timeoutMs: timeout,
      ...given,
    };
    return this.pool.render(task, {
      load: (_, request) => gateway.load(page, request),
      permitSocket: (_, url) => gateway.permitSocket(page, url),
      refuseMessage: (_, url, body) => gateway.refuseMessage(page, url, body),
      acceptCookies: async (_, cookies) => gateway.acceptCookies(page, cookies),
    });
  }
}
