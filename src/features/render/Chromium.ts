import { mkdtempSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Browser, BrowserContext, CDPSession, LaunchOptions } from 'playwright-core';
import { launchFailure, launchSandboxed } from './launch.js';
import type { BrowserSetup, Failure, RenderHost, RenderTask, Snapshot } from './protocol.js';
import { SWITCHES } from './switches.js';
import { Tab } from './Tab.js';
import type { PausedRequest } from './Traffic.js';

const { chromium }: typeof import('playwright-core') = createRequire(import.meta.url)('playwright-core');

/** The heap's limit does not cover buffers and DOM nodes, so the whole process has a limit too. */
const MOST_PROCESS_MB = 1536;
const MEMORY_CHECK_MS = 250;

/** 0 on a system without /proc, and for a process that has ended. */
function residentMegabytes(pid: number): number {
  try {
    return Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

/** One browser process. It talks through a pipe, and exits when the pipe closes, however jspider has ended. */
export class Chromium {
  readonly #tabs = new Set<Tab>();
  readonly #idle: Tab[] = [];
  /** The requests that never got a response, which later pages do not wait for. */
  readonly #hanging = new Set<string>();
  readonly #memoryCheck = setInterval(() => this.#killOversized().catch(() => undefined), MEMORY_CHECK_MS);

  static async launch(setup: BrowserSetup, host: RenderHost): Promise<Chromium> {
    const { executable, tempDir, loadsFonts } = setup;
    // The profile lies in the output folder, where the next crawl removes what a killed one has left.
    const folder = mkdtempSync(join(tempDir, 'browser-'));
    try {
      const own = { args: loadsFonts ? SWITCHES : [...SWITCHES, '--disable-remote-fonts'], artifactsDir: folder };
      const launch = (options: LaunchOptions): Promise<BrowserContext> =>
        chromium.launchPersistentContext(join(folder, 'profile'), { ...options, ...own });
      const browser = (await launchSandboxed(executable, launch, host.warn)).browser() as Browser;
      const session = await browser.newBrowserCDPSession();
      await session.send('Fetch.enable');
      return new Chromium(browser, session, folder, host, setup);
    } catch (error) {
      throw launchFailure(executable, error);
    }
  }

  private constructor(
    private readonly browser: Browser,
    private readonly session: CDPSession,
    private readonly folder: string,
    private readonly host: RenderHost,
    private readonly setup: BrowserSetup,
  ) {
    session.on('Fetch.requestPaused', (request) => this.#route(request));
  }

  get isAlive(): boolean {
    return this.browser.isConnected();
  }

  /** Resolves to undefined if the browser has exited meanwhile. */
  async render(task: RenderTask): Promise<Snapshot | Failure | undefined> {
    try {
      const tab = await this.#tabFor(task);
      const { session, host } = this;
      const result = await tab.render(task, { session, host, hanging: this.#hanging });
      if (tab.isReusable) this.#idle.push(tab);
      else await this.#closeTab(tab);
      return 'html' in result || this.isAlive ? result : undefined;
    } catch (error) {
      if (await this.session.send('Browser.getVersion').catch(() => false)) throw error;
      return undefined;
    }
  }

  async release(owner: number): Promise<void> {
    await Promise.all([...this.#tabs].filter((tab) => tab.owner === owner).map((tab) => this.#closeTab(tab)));
  }

  async close(): Promise<void> {
    clearInterval(this.#memoryCheck);
    await this.browser.close().catch(() => undefined);
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  }

  async #tabFor(task: RenderTask): Promise<Tab> {
    const suited = this.#idle.findLastIndex((tab) => tab.suits(task));
    // Where none suits, the last idle tab makes way for a new one.
    const [idle] = this.#idle.splice(suited, 1);
    if (idle?.isReusable && idle.suits(task)) return idle;
    if (idle) await this.#closeTab(idle);
    const tab = await Tab.open(this.browser, task, this.setup);
    this.#tabs.add(tab);
    return tab;
  }

  #closeTab(tab: Tab): Promise<void> {
    this.#tabs.delete(tab);
    if (this.#idle.includes(tab)) this.#idle.splice(this.#idle.indexOf(tab), 1);
    return tab.close();
  }

  /** Finds a request's tab by its frame. A shared worker or a frame within a foreign frame is known only by origin. */
  #route(paused: PausedRequest): void {
    const { frameId, requestId, request } = paused;
    const tabs = [...this.#tabs];
    const named = request.headers.Referer ?? request.url;
    // A guess must not send one crawl's request with another's cookies.
    const mayGuess = tabs.every(({ owner }) => owner === tabs[0].owner);
    const tab =
      tabs.find((one) => one.frames.has(frameId)) ?? tabs.find((one) => mayGuess && one.traffic?.knowsOrigin(named));
    if (tab?.traffic) tab.traffic.handle(paused);
    else this.session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }).catch(() => undefined);
  }

  async #killOversized(): Promise<void> {
    if (this.#idle.length === this.#tabs.size || process.platform !== 'linux') return;
    for (const { type, id } of (await this.session.send('SystemInfo.getProcessInfo')).processInfo) {
      if (type === 'renderer' && residentMegabytes(id) > MOST_PROCESS_MB) process.kill(id, 'SIGKILL');
    }
  }
}
