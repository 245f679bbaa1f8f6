import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Locator, Page } from 'playwright-core';
import { outlineOf } from '../../html/shells/outline.js';
import { wordsOf } from '../../model/reasons.js';
import { contentFailure } from './contentFailure.js';
import { linksThatAsk } from './inPage/linksThatAsk.js';
import { clickFirst, type PageContent, readPage, scrollOneScreen } from './inPage/readPage.js';
import type { PageState } from './inPage/watchPage.js';
import type { PendingRequests } from './PendingRequests.js';
import { type Failure, failure, type RenderTask, type Snapshot } from './protocol.js';
import { because, RENDER_WORDING } from './reasons.js';
import { type Settled, settle } from './settle.js';
import type { Traffic } from './Traffic.js';

/** The global under which a page's `Watcher` is found. */
export const WATCHER = '__jspider';

const MOST_UNRESPONSIVE_MS = 15_000;
const MOST_SELECTOR_WAIT_MS = 10_000;
const SELECTOR_POLL_MS = 50;
const MOST_CLICKS = 500;
const MOST_DIALOGS = 20;
/** In characters. A script that adds only a year or a short name has added no content. */
const LEAST_GAIN = 5;
const BETWEEN_DOCUMENTS = /context|navigated|collected/i;

function hasGained(before: Uint8Array, after: Uint8Array): boolean {
  const [served, rendered] = [outlineOf(Buffer.from(before)), outlineOf(Buffer.from(after))];
  return rendered.links > served.links || rendered.text >= served.text + LEAST_GAIN;
}

/** Renders one page in a tab: opens it, lets it settle, waits, scrolls and clicks as configured, and reads it. */
export class PageRun {
  failure: Failure | undefined;
  readonly #warnings = new Set<string>();
  readonly #rejectors = new Set<(why: Failure) => void>();
  #dialogs = 0;
  #scriptError: string | undefined;

  constructor(
    private readonly task: RenderTask,
    private readonly page: Page,
    private readonly session: CDPSession,
    private readonly pending: PendingRequests,
    private readonly traffic: Traffic,
  ) {}

  /** Ends the run. Its tab cannot be used again. */
  fail(why: Failure): void {
    this.failure ??= why;
    for (const reject of this.#rejectors) reject(why);
  }

  noteError({ message }: Error): void {
    this.#scriptError ??= message.slice(0, 200);
  }

  noteDialog(message: string): void {
    if (this.#dialogs === 0)
      this.#warnings.add(`${this.task.url} opened a dialog, which was dismissed: ${message.slice(0, 100)}`);
    if (++this.#dialogs > MOST_DIALOGS) this.fail(failure('crash', because('render.dialogs', MOST_DIALOGS)));
  }

  /** Rejects if the run fails first, or if the page is too busy to respond to the call. */
  guarded<T>(call: Promise<T>): Promise<T> {
    const ms = Math.min(this.task.timeoutMs, MOST_UNRESPONSIVE_MS);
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

  async render(): Promise<Snapshot | Failure> {
    const { url, body, isAppShell, wait, click, scroll, timeoutMs, maxBytes } = this.task;
    const { errorText } = await this.guarded(this.session.send('Page.navigate', { url }));
    if (errorText) return failure('protocol', because('render.notOpened', errorText));
    let settled = await this.#settle();
    if (settled.cut && settled.state?.isUnfinished !== false && isAppShell) {
      const what = settled.cut.awaited ? `for ${settled.cut.awaited}` : 'to settle';
      return failure('timeout', because('render.timeout', timeoutMs, what));
    }
    if (wait !== null) settled = (await this.#waitFor(wait)) ?? settled;
    if (scroll > 0) settled = await this.#scroll(scroll, settled);
    const content = click === null ? await this.#read() : await this.#click(click, settled);
    if (!content) return failure('size', because('render.sizeLimit', maxBytes));

    const { loaded } = this.traffic;
    const destinations = [...this.traffic.destinations];
    const isUnfinished = settled.state?.isUnfinished !== false && destinations.length === 0;
    const failed = isAppShell && contentFailure({ url, content, isUnfinished, loaded, scriptError: this.#scriptError });
    if (failed) return failed;
    if (isAppShell && isUnfinished) this.#warnings.add(`${url} still looked empty or unfinished in a browser.`);
    this.#warnOfRequests();
    const [html, warnings] = [new TextEncoder().encode(content.html), [...this.#warnings]];
    const askingLinks = (this.task.isGuarded && (await this.#evaluate<string[]>(`(${linksThatAsk})()`, true))) || [];
    return {
      html,
      hasGained: isAppShell || askingLinks.length > 0 || hasGained(body, html),
      destinations,
      askingLinks,
      warnings,
    };
  }

  #warnOfRequests(): void {
    for (const { url, failure: fault } of this.traffic.loaded) {
      if (fault && fault.cause !== 'status')
        this.#warnings.add(
          `Pages were rendered without ${url.split('?')[0]}: ${wordsOf(fault.reason, RENDER_WORDING)}`,
        );
    }
    for (const url of this.pending.overdue) {
      this.#warnings.add(`Pages were rendered without waiting longer for ${url.split('?')[0]}. See site.render.wait.`);
    }
  }

  /** Resolves to undefined while the page is between two documents. */
  async #evaluate<T>(expression: string, includeCommandLineAPI: boolean = false): Promise<T | undefined> {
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

  async #settle(): Promise<Settled> {
    const probe = (runsTimer: boolean): Promise<PageState | undefined> =>
      this.#evaluate(`window.${WATCHER}?.probe(${runsTimer})`);
    const settled = await settle({ probe, pending: this.pending, timeoutMs: this.task.timeoutMs });
    if (settled.cut) this.#warnings.add(`${this.task.url} did not settle, and was read as it stood.`);
    return settled;
  }

  async #settleAgain(): Promise<Settled> {
    await this.#evaluate(`${WATCHER}.startOver()`);
    return this.#settle();
  }

  async #read(): Promise<PageContent | null> {
    const { url, maxBytes } = this.task;
    const content = await this.#evaluate<PageContent | null>(
      `(${readPage})(${WATCHER}, ${JSON.stringify(url)}, ${maxBytes})`,
    );
    if (content === undefined) throw new Error('it left its document');
    return content;
  }

  /** Playwright has jsoup's `:contains` under another name. */
  #find(selector: string): Locator {
    const css = selector.replace(
      /:contains\((["']?)([^()]*?)\1\)/g,
      (_, _quote, text) => `:has-text(${JSON.stringify(text)})`,
    );
    return this.page.locator(`css=${css}`);
  }

  /** Resolves to undefined if the selector matched at once, or never did. */
  async #waitFor(selector: string): Promise<Settled | undefined> {
    const mostMs = Math.min(this.task.timeoutMs, MOST_SELECTOR_WAIT_MS);
    for (let waitedMs = 0; waitedMs < mostMs || this.pending.overdue.size > 0; waitedMs += SELECTOR_POLL_MS) {
      if ((await this.guarded(this.#find(selector).count())) > 0) return waitedMs > 0 ? this.#settle() : undefined;
      if (waitedMs >= this.task.timeoutMs) break;
      await sleep(SELECTOR_POLL_MS);
    }
    this.#warnings.add(`${this.task.url} never showed ${selector} (site.render.wait), and was read as it stood.`);
    return undefined;
  }

  async #scroll(screens: number, before: Settled): Promise<Settled> {
    let last = before;
    for (let screen = 0; screen < screens; screen++) {
      this.pending.startOver();
      const hasMoved = await this.#evaluate<boolean>(`(${scrollOneScreen})()`);
      const size = last.state?.size;
      last = await this.#settleAgain();
      if (!hasMoved && last.state?.size === size) break;
    }
    return last;
  }

  /** A click that adds nothing may have removed content, so the result is the page as it was before that click. */
  async #click(selector: string, before: Settled): Promise<PageContent | null> {
    const buttons = this.#find(selector).filter({ visible: true });
    let size = before.state?.size ?? 0;
    for (let clicks = 0; ; clicks++) {
      const content = await this.#read();
      if (clicks === MOST_CLICKS)
        this.#warnings.add(`${this.task.url} was read after ${clicks} clicks, which is the most.`);
      if (!content || clicks === MOST_CLICKS) return content;
      this.pending.startOver();
      if (!(await this.guarded(buttons.evaluateAll(clickFirst)))) return content;
      const grown = (await this.#settleAgain()).state?.size ?? 0;
      if (grown <= size) return content;
      size = grown;
    }
  }
}
