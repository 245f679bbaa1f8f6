import type { Browser, CDPSession, Dialog, Page } from 'playwright-core';
import { messageOf } from '../../api/errors.js';
import { originOf, withoutFragment } from '../../model/url/target.js';
import { Driver, WATCHER } from './Driver.js';
import { resetStorage } from './inPage/storage.js';
import { watchPage } from './inPage/watchPage.js';
import { PageRun } from './PageRun.js';
import { PendingRequests } from './PendingRequests.js';
import { type BrowserSetup, type Failure, failure, type RenderTask, type Snapshot } from './protocol.js';
import { because } from './reasons.js';
import { TabCookies } from './TabCookies.js';
import { type Network, Traffic } from './Traffic.js';

/** After this many pages a tab is replaced, which frees the memory that they have leaked. */
const MOST_PAGES = 250;
const VIEWPORT = { width: 1280, height: 800 };
/** An idle tab unloads its page after this long, so that the page's scripts stop. */
const IDLE_MS = 200;
const UNLOAD_MS = 2000;

/** A browser tab with a context and a process of its own, which renders one page at a time. */
export class Tab {
  readonly frames = new Set<string>();
  /** Set while the tab renders a page. */
  traffic: Traffic | undefined;
  #run: Driver | undefined;
  #pending: PendingRequests | undefined;
  readonly #cookies: TabCookies;
  #pages = 0;
  #isBroken = false;
  #unloading: Promise<unknown> | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  /** The script that gives each page its storage. */
  #storage: { source: string; identifier: string } | undefined;

  static async open(browser: Browser, task: RenderTask, { recordsRequests }: BrowserSetup): Promise<Tab> {
    const visitor = { userAgent: task.userAgent, locale: task.language };
    const context = await browser.newContext({
      ...visitor,
      viewport: VIEWPORT,
      serviceWorkers: 'block',
      acceptDownloads: false,
    });
    let tab: Tab | undefined;
    await context.routeWebSocket(/./, (route) => tab?.traffic?.sockets.carry(route) ?? route.close());
    await context.addInitScript(watchPage, WATCHER);
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    const [{ frameTree }] = await Promise.all([
      session.send('Page.getFrameTree'),
      session.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
      session.send('Network.setCacheDisabled', { cacheDisabled: recordsRequests }),
      session.send('Page.enable'),
    ]);
    // Even a headless window draws its toolbar anew for each page, unless it has none.
    const { windowId } = await session.send('Browser.getWindowForTarget');
    await session
      .send('Browser.setWindowBounds', { windowId, bounds: { windowState: 'fullscreen' } })
      .catch(() => undefined);
    tab = new Tab(page, session, frameTree.frame.id, visitor, task.owner);
    return tab;
  }

  private constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
    private readonly mainFrame: string,
    private readonly visitor: { userAgent: string; locale: string },
    readonly owner: number,
  ) {
    this.#cookies = new TabCookies(session);
    const ended = ({ requestId }: { requestId: string }): void => this.#pending?.ended(requestId);
    session.on('Network.loadingFinished', ended).on('Network.loadingFailed', ended);
    session.on('Network.requestWillBeSent', ({ requestId, frameId, loaderId, type = '', request }) => {
      if (frameId) this.frames.add(frameId);
      // This session gets no event for the end of a document or of a worker's script.
      if (!loaderId || !/^(Script|Stylesheet|XHR|Fetch)$/.test(type) || originOf(request.url) === '') return;
      this.#pending?.announced(requestId, { ...request, body: request.postData }, type);
    });
    session.on('Network.responseReceived', ({ requestId }) => this.#pending?.received(requestId));
    page.on('websocket', (socket) => this.traffic?.noteUncarried(socket.url()));
    const crashed = (): void => this.#break(failure('crash', because('render.tabCrash')));
    page.on('crash', crashed).on('close', crashed);
    page.on('pageerror', (error) => this.#run?.noteError(error));
    page.on('dialog', (dialog) => this.#dismiss(dialog));
    page.on('popup', (popup) => popup.close().catch(() => undefined));
  }

  get isReusable(): boolean {
    return !this.#isBroken && this.#pages < MOST_PAGES;
  }

  suits({ userAgent, language, login, owner }: RenderTask): boolean {
    return !login && owner === this.owner && userAgent === this.visitor.userAgent && language === this.visitor.locale;
  }

  async render(task: RenderTask, network: Network): Promise<Snapshot | Failure> {
    clearTimeout(this.#idleTimer);
    const pending = new PendingRequests(network.hanging);
    const traffic = new Traffic(task, network, pending, { mainFrame: this.mainFrame, cookies: this.#cookies });
    const run = new Driver(task, this.page, this.session, pending);
    this.#run = run;
    try {
      await run.guarded(
        Promise.all([this.#leave(task.url), this.#cookies.give(task.cookies), this.#giveStorage(task)]),
      );
      this.frames.clear();
      this.frames.add(this.mainFrame);
      [this.#pending, this.traffic] = [pending, traffic];
      const result = await new PageRun(run, traffic).render();
      const cookies = await run.guarded(this.#cookies.changes());
      if (cookies.length > 0) await network.host.acceptCookies(task.id, cookies);
      return result;
    } catch (error) {
      this.#isBroken = true;
      if (error && typeof error === 'object' && 'reason' in error) return error as Failure;
      return run.failure ?? failure('crash', because('render.notRun', messageOf(error).split('\n')[0]));
    } finally {
      pending.abandon();
      traffic.sockets.close();
      this.#isBroken ||= task.login !== undefined || task.actions !== undefined;
      this.#pages++;
      this.#run = this.#pending = this.traffic = this.#unloading = undefined;
      this.#idleTimer = setTimeout(() => void this.#unload(), IDLE_MS);
    }
  }

  close(): Promise<void> {
    clearTimeout(this.#idleTimer);
    this.#break(failure('rule', because('render.pageEnded')));
    return this.page
      .context()
      .close()
      .catch(() => undefined);
  }

  #break(why: Failure): void {
    this.#isBroken = true;
    this.#run?.fail(why);
  }

  #dismiss(dialog: Dialog): void {
    const isLeaving = dialog.type() === 'beforeunload';
    (isLeaving ? dialog.accept() : dialog.dismiss()).catch(() => undefined);
    if (!isLeaving) this.#run?.noteDialog(dialog.message());
  }

  /** Unloads the page if the next URL differs only in its fragment: such a navigation would load nothing. */
  async #leave(nextUrl: string): Promise<void> {
    const isSameDocument = nextUrl.includes('#') && withoutFragment(this.page.url()) === withoutFragment(nextUrl);
    await (isSameDocument ? this.#unload() : this.#unloading);
  }

  #unload(): Promise<unknown> {
    this.#unloading ??= this.page.goto('about:blank', { timeout: UNLOAD_MS, waitUntil: 'commit' }).catch(() => {
      this.#isBroken = true;
    });
    return this.#unloading;
  }

  /** A login runs in a tab of its own, whose pages keep what they store. */
  async #giveStorage({ url, storage, login }: RenderTask): Promise<void> {
    const source = login ? '' : `(${resetStorage})(${JSON.stringify(storage ? { [originOf(url)]: storage } : {})})`;
    if (source === this.#storage?.source) return;
    const { session } = this;
    if (this.#storage)
      await session.send('Page.removeScriptToEvaluateOnNewDocument', { identifier: this.#storage.identifier });
    this.#storage = { source, ...(await session.send('Page.addScriptToEvaluateOnNewDocument', { source })) };
  }
}
