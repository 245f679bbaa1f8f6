import type { CDPSession, Locator, Page } from 'playwright-core';
import type { PageState } from './inPage/watchPage.js';
import type { PendingRequests } from './PendingRequests.js';
import { type Failure, failure, type RenderTask } from './protocol.js';
import { because } from './reasons.js';
import { type Settled, settle } from './settle.js';

/** The global under which a page's `Watcher` is found. */
export const WATCHER = '__jspider';

export const MOST_SELECTOR_WAIT_MS = 10_000;
const MOST_UNRESPONSIVE_MS = 15_000;
const MOST_DIALOGS = 20;
const MOST_SCRIPT_ERRORS = 5;
/** Fonts, sound and video are not loaded, so a script that waits for one is let down. */
const FOR_WANT_OF_MEDIA = /^(NetworkError|NotSupportedError|NotAllowedError)\b|A network error occurred/;
const BETWEEN_DOCUMENTS = /context|navigated|collected/i;

/** Works a tab for one page, and keeps a page that hangs or nags from holding the tab. */
export class Driver {
  failure: Failure | undefined;
  readonly scriptErrors = new Set<string>();
  /** As the page last settled. */
  isUnfinished = true;
  readonly warnings = new Set<string>();
  readonly #rejectors = new Set<(why: Failure) => void>();
  #dialogs = 0;

  constructor(
    readonly task: RenderTask,
    readonly page: Page,
    private readonly session: CDPSession,
    readonly pending: PendingRequests,
  ) {}

  /** Ends the run. Its tab cannot be used again. */
  fail(why: Failure): void {
    this.failure ??= why;
    for (const reject of this.#rejectors) reject(why);
  }

  noteError({ name, message }: Error): void {
    if (FOR_WANT_OF_MEDIA.test(`${name} ${message}`)) return;
    if (this.scriptErrors.size < MOST_SCRIPT_ERRORS) this.scriptErrors.add(message.slice(0, 200));
  }

  noteDialog(message: string): void {
    if (this.#dialogs === 0)
      this.warnings.add(`${this.task.url} opened a dialog, which was dismissed: ${message.slice(0, 100)}`);
    if (++this.#dialogs > MOST_DIALOGS) this.fail(failure('crash', because('render.dialogs', MOST_DIALOGS)));
  }

  /** Rejects if the run fails first, or if the page is too busy to respond to the call. */
  guarded<T>(call: Promise<T>, ms: number = Math.min(this.task.timeoutMs, MOST_UNRESPONSIVE_MS)): Promise<T> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.fail(failure('timeout', because('render.busy', ms))), ms);
      this.#rejectors.add(reject);
      if (this.failure) reject(this.failure);
      void call.then(resolve, reject).finally(() => {
        clearTimeout(timer);
        this.#rejectors.delete(reject);
      });
    });
  }

  /** Resolves to the browser's error, if the page did not open. */
  async open(): Promise<string | undefined> {
    return (await this.guarded(this.session.send('Page.navigate', { url: this.task.url }), this.task.timeoutMs))
      .errorText;
  }

  /** Resolves to undefined while the page is between two documents. */
  async evaluate<T>(expression: string, includeCommandLineAPI: boolean = false): Promise<T | undefined> {
    try {
      const call = this.session.send('Runtime.evaluate', {
        expression,
        includeCommandLineAPI,
        awaitPromise: true,
        returnByValue: true,
      });
      const { result, exceptionDetails } = await this.guarded(call);
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
      return result.value;
    } catch (error) {
      if (this.failure || !BETWEEN_DOCUMENTS.test((error as Error).message) || this.page.isClosed()) throw error;
      return undefined;
    }
  }

  async settle(): Promise<Settled> {
    const { url, timeoutMs, isSecondTry } = this.task;
    const probe = (runsTimer: boolean): Promise<PageState | undefined> =>
      this.evaluate(`window.${WATCHER}?.probe(${runsTimer})`);
    const settled = await settle({ probe, pending: this.pending, timeoutMs, isPatient: isSecondTry });
    this.isUnfinished = settled.state?.isUnfinished !== false;
    if (settled.cut) this.warnings.add(`${url} did not settle, and was read as it stood.`);
    return settled;
  }

  /** Does something to the page, and lets it settle. Resolves to what `action` does. */
  async act<T>(action: () => Promise<T>): Promise<T> {
    this.pending.startOver();
    const result = await action();
    await this.evaluate(`window.${WATCHER}?.startOver()`);
    await this.settle();
    return result;
  }

  async resize(viewport: { width: number; height: number }): Promise<void> {
    const { windowId } = await this.session.send('Browser.getWindowForTarget');
    await this.session.send('Browser.setWindowBounds', { windowId, bounds: { windowState: 'normal' } });
    await this.page.setViewportSize(viewport);
  }

  /** Playwright has jsoup's `:contains` under another name. */
  find(selector: string): Locator {
    const css = selector.replace(
      /:contains\((["']?)([^()]*?)\1\)/g,
      (_, _quote, text) => `:has-text(${JSON.stringify(text)})`,
    );
    return this.page.locator(`css=${css}`);
  }
}
