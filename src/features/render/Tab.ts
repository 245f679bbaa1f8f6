import type { Browser, CDPSession, Dialog, Page } from 'playwright-core';
import { messageOf } from '../../api/errors.js';
import { originOf, withoutFragment } from '../../model/url/target.js';
import { watchPage } from './inPage/watchPage.js';
import { PageRun, WATCHER } from './PageRun.js';
import { PendingRequests } from './PendingRequests.js';
import { type Failure, failure, type RenderTask, type Snapshot } from './protocol.js';
import { because } from './reasons.js';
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
  #run: PageRun | undefined;
  #pending: PendingRequests | undefined;
  readonly #cookies = new Set<string>();
  #pages = 0;
  #isBroken = false;
  #unloading: Promise<unknown> | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #cookiesFor = '';

  static async open(browser: Browser, userAgent: string): Promise<Tab> {
    const options = { userAgent, viewport: VIEWPORT, serviceWorkers: 'block', acceptDownloads: false } as const;
    const context = await browser.newContext(options);
    await context.addInitScript(watchPage, WATCHER);
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    const [{ frameTree }] = await Promise.all([
      session.send('Page.getFrameTree'),
      session.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
    ]);
    return new Tab(page, session, frameTree.frame.id, userAgent);
  }

  private constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
    private readonly mainFrame: string,
    readonly userAgent: string,
  ) {
    const ended = ({ requestId }: { requestId: string }): void => this.#pending?.ended(requestId);
    session.on('Network.loadingFinished', ended).on('Network.loadingFailed', ended);
    session.on('Network.requestWillBeSent', ({ requestId, frameId, type = '', request }) => {
      if (frameId) this.frames.add(frameId);
      // This session gets no event for the end of a document or of a worker's script.
      if (!/^(Script|Stylesheet|XHR|Fetch)$/.test(type) || originOf(request.url) === '') return;
      this.#pending?.announced(requestId, request.url, request.method, request.postData);
    });
    const crashed = (): void => this.#break(failure('crash', because('render.tabCrash')));
    page.on('crash', crashed).on('close', crashed);
    page.on('pageerror', (error) => this.#run?.noteError(error));
    page.on('dialog', (dialog) => this.#dismiss(dialog));
    page.on('popup', (popup) => popup.close().catch(() => undefined));
  }

  get isReusable(): boolean {
    return !this.#isBroken && this.#pages < MOST_PAGES;
  }

  async render(task: RenderTask, network: Network): Promise<Snapshot | Failure> {
    clearTimeout(this.#idleTimer);
    const pending = new PendingRequests(network.hanging);
    const traffic = new Traffic(task, network, pending, { mainFrame: this.mainFrame, cookies: this.#cookies });
    const run = new PageRun(task, this.page, this.session, pending, traffic);
    this.#run = run;
    try {
      await run.guarded(Promise.all([this.#leave(task.url), this.#giveCookies(task)]));
      this.frames.clear();
      this.frames.add(this.mainFrame);
      [this.#pending, this.traffic] = [pending, traffic];
      return await run.render();
    } catch (error) {
      this.#isBroken = true;
      return run.failure ?? failure('crash', because('render.notRun', messageOf(error).split('\n')[0]));
    } finally {
      pending.abandon();
      this.#pages++;
      this.#run = this.#pending = this.traffic = this.#unloading = undefined;
      this.#idleTimer = setTimeout(() => void this.#unload(), IDLE_MS);
    }
  }

  close(): Promise<void> {
    clearTimeout(this.#idleTimer);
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

  async #giveCookies({ url, cookies }: RenderTask): Promise<void> {
    const pairs = cookies === '' ? [] : cookies.split('; ');
    const origin = originOf(url);
    const isSame = origin === this.#cookiesFor && pairs.length === this.#cookies.size;
    if (isSame && pairs.every((pair) => this.#cookies.has(pair))) return;
    this.#cookiesFor = origin;
    this.#cookies.clear();
    await this.session.send('Network.clearBrowserCookies');
    for (const pair of pairs) {
      const [, name = '', value] = /^(?:([^=]*)=)?(.*)$/s.exec(pair) as string[];
      this.#cookies.add(pair);
      await this.session.send('Network.setCookie', { name, value, url: origin, path: '/' }).catch(() => undefined);
    }
  }
}
