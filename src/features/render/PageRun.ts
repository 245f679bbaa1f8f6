import { setTimeout as sleep } from 'node:timers/promises';
import { serialize } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import type { WebStorage } from '../../engine/Feature.js';
import { Document } from '../../html/links/Document.js';
import { documentOfLive, type LiveTree } from '../../html/tree/liveTree.js';
import { parseHtml } from '../../html/tree/parseHtml.js';
import { wordsOf } from '../../model/reasons.js';
import { withoutFragment } from '../../model/url/target.js';
import { Actions } from './Actions.js';
import { Collected } from './Collected.js';
import { contentFailure } from './contentFailure.js';
import { type Driver, MOST_SELECTOR_WAIT_MS, WATCHER } from './Driver.js';
import { fillLogin } from './fillLogin.js';
import { findLazyParts, showFadedParts, showLazyPart } from './inPage/lazyParts.js';
import { linksThatAsk } from './inPage/linksThatAsk.js';
import { clickFirst, type PageContent, readPage, scrollOneScreen, unfold, watchedScreens } from './inPage/readPage.js';
import { readStorage } from './inPage/storage.js';
import { sampleOf } from './kinds/sampleOf.js';
import { Outline } from './Outline.js';
import { type Failure, failure, type RenderTask, type Snapshot } from './protocol.js';
import { because, RENDER_WORDING } from './reasons.js';
import type { Subrequest, Traffic } from './Traffic.js';

const SELECTOR_POLL_MS = 50;
const MOST_CLICKS = 500;
/** How far a page is scrolled for the images that its scripts load on the way, and the largest screenshot in pixels. */
const MOST_SCREENS = 40;
const MOST_SCREENSHOT = { width: 4096, height: 32_000 };
/** A chart grows to its values for about a second, and a picture taken sooner shows wrong ones. */
const CHART_ANIMATION_MS = 1200;

/** A script that fails for want of what jspider has kept from it is not the page's fault. */
const isWithheld = ({ failure }: Subrequest): boolean =>
  failure !== undefined && ['robots', 'rule', 'action', 'private'].includes(failure.cause);

/** Renders one page in a tab: opens it, lets it settle, waits, scrolls and clicks as configured, and reads it. */
export class PageRun {
  readonly #task: RenderTask;
  #collected: Collected | undefined;
  #beforeActions: string | undefined;
  #served: { html: string; outline: Outline } | undefined;

  constructor(
    private readonly driver: Driver,
    private readonly traffic: Traffic,
  ) {
    this.#task = driver.task;
  }

  async render(): Promise<Snapshot | Failure> {
    const { driver, traffic } = this;
    const { url, login, wait, click, scroll, actions, timeoutMs, maxBytes, isSample, isGuarded, storage } = this.#task;
    const error = await driver.open();
    if (error) return traffic.documentFailure ?? failure('protocol', because('render.notOpened', error));
    const settled = await driver.settle();
    const refusal = login && (await fillLogin(driver, login));
    if (refusal) return refusal;
    if (wait !== null) await this.#waitFor(wait);
    if (scroll > 0) await this.#scroll(scroll);
    else if (!login) await this.#showLazyParts();
    if (click !== null) await this.#click(click);
    const performer =
      actions && new Actions(driver, (options) => this.#showAll().then(() => this.#screenshot(options)));
    if (performer) {
      traffic.navigation = 'allowed';
      this.#beforeActions = withoutFragment(driver.page.url());
    }
    const stopped = actions && ((await performer?.perform(actions)) ?? traffic.documentFailure);
    if (stopped) return stopped;
    if (this.#movedTo) this.#collected = undefined;
    const missed = (isSample && (await driver.evaluate<string[]>(`[...${WATCHER}.missed]`))) || [];
    const content = await this.#read();
    this.#collected?.add(JSON.parse(content?.tree ?? '{"children":[]}'));
    const tree = this.#collected ? JSON.stringify(this.#collected.tree) : content?.tree;
    const live: LiveTree | undefined = tree && JSON.parse(tree);
    const root = live && documentOfLive({ ...live, doctype: '' });
    const html = root && new TextEncoder().encode(live.doctype + serialize(root, { treeAdapter: adapter }));
    if (!content || !tree || !html || html.length > maxBytes)
      return failure('size', because('render.sizeLimit', maxBytes));

    const destinations = [...traffic.destinations];
    const isUnfinished = driver.isUnfinished && destinations.length === 0;
    let gained: boolean | undefined;
    const hasGained = (): boolean => {
      gained ??= destinations.length > 0 || new Outline(root).hasMoreThan(this.#asServed.outline);
      return gained;
    };
    const loaded = [...traffic.loaded, ...traffic.unanswered()];
    const failed = login
      ? undefined
      : contentFailure({
          task: this.#task,
          content,
          loaded,
          isUnfinished,
          hasLeft: destinations.length > 0,
          scriptError: [...driver.scriptErrors][0],
          hasGained,
          servedProse: () => this.#asServed.outline.prose,
        });
    if (failed && settled.cut && failed.cause === 'parse')
      return failure('timeout', because('render.timeout', timeoutMs));
    if (failed) return failed;
    driver.pending.tolerate();
    if (isUnfinished && hasGained()) driver.warnings.add(`${url} still looked unfinished in a browser.`);
    const warnings = this.#warnings();
    const askingLinks = (isGuarded && (await driver.evaluate<string[]>(`(${linksThatAsk})()`, true))) || [];
    if (traffic.loadsAssets && !login && !actions) await this.#showAll();
    const gains = (): boolean => askingLinks.length > 0 || hasGained();
    return {
      html,
      tree,
      destinations,
      askingLinks,
      warnings,
      asksPassword: content.asksPassword,
      scriptErrors: loaded.some(isWithheld) ? [] : [...driver.scriptErrors],
      sample: isSample ? sampleOf(this.#asServed.html, gains(), traffic, missed) : undefined,
      screenshot: this.#task.takesScreenshot ? await this.#screenshot() : undefined,
      actions: performer && { results: performer.results, url: this.#movedTo },
      storage: storage || login ? await driver.evaluate<Record<string, WebStorage>>(`(${readStorage})()`) : undefined,
    };
  }

  get #movedTo(): string | undefined {
    if (this.#beforeActions === undefined) return undefined;
    const url = withoutFragment(this.driver.page.url());
    // A history route changes the address without a navigation.
    return this.traffic.navigation === 'happened' || url !== this.#beforeActions ? url : undefined;
  }

  get #asServed(): { html: string; outline: Outline } {
    if (this.#served) return this.#served;
    const { url, body = new Uint8Array(), headers } = this.#task;
    const { utf8 } = new Document({
      url,
      body: Buffer.from(body),
      mime: 'text/html',
      contentType: headers['content-type'],
    });
    this.#served = { html: utf8.toString(), outline: new Outline(parseHtml(utf8)) };
    return this.#served;
  }

  #warnings(): string[] {
    const { warnings, pending } = this.driver;
    for (const { url, failure: fault } of this.traffic.loaded) {
      if (fault && fault.cause !== 'status')
        warnings.add(`Pages were rendered without ${url.split('?')[0]}: ${wordsOf(fault.reason, RENDER_WORDING)}`);
    }
    for (const url of pending.overdue) {
      warnings.add(`Pages were rendered without waiting longer for ${url.split('?')[0]}. See site.render.wait.`);
    }
    return [...warnings];
  }

  async #read(): Promise<PageContent | null> {
    const { url, maxBytes } = this.#task;
    const expression = `(${readPage})(${WATCHER}, ${JSON.stringify(this.#movedTo ?? url)}, ${maxBytes})`;
    const content = await this.driver.evaluate<PageContent | null>(expression);
    if (content === undefined) throw new Error('it left its document');
    return content;
  }

  /** Resolves to how many parts the page has that it did not show before. */
  async #collect(): Promise<number> {
    const content = await this.#read();
    this.#collected ??= new Collected();
    return content ? this.#collected.add(JSON.parse(content.tree)) : 0;
  }

  async #waitFor(selector: string): Promise<void> {
    const { driver } = this;
    const { url, timeoutMs } = this.#task;
    const mostMs = Math.min(timeoutMs, MOST_SELECTOR_WAIT_MS);
    for (let waitedMs = 0; waitedMs < mostMs || driver.pending.overdue.size > 0; waitedMs += SELECTOR_POLL_MS) {
      if ((await driver.guarded(driver.find(selector).count())) > 0)
        return void (waitedMs > 0 && (await driver.settle()));
      if (waitedMs >= timeoutMs) break;
      await sleep(SELECTOR_POLL_MS);
    }
    driver.warnings.add(`${url} never showed ${selector} (site.render.wait), and was read as it stood.`);
  }

  #scrollOnce(): Promise<boolean | undefined> {
    return this.driver.act(() => this.driver.evaluate<boolean>(`(${scrollOneScreen})(${WATCHER})`));
  }

  async #scroll(screens: number): Promise<void> {
    await this.#collect();
    for (let screen = 0; screen < screens; screen++) {
      const hasMoved = await this.#scrollOnce();
      if ((await this.#collect()) === 0 && !hasMoved) break;
    }
  }

  /** Brings each place into view once that a script fills only then. */
  async #showLazyParts(): Promise<void> {
    const { driver } = this;
    const count = (await driver.evaluate<number>(`(${findLazyParts})(${WATCHER})`)) ?? 0;
    if (count === 0) return;
    for (let index = 0, screens = 0; index < count && screens < MOST_SCREENS; index++) {
      driver.pending.startOver();
      if (!(await driver.evaluate<boolean>(`(${showLazyPart})(${WATCHER}, ${index})`))) continue;
      screens++;
      await driver.evaluate(`${WATCHER}.startOver()`);
      await driver.settle();
    }
    await driver.act(() => driver.evaluate(`scrollTo({ top: 0, behavior: 'instant' })`));
  }

  async #click(selector: string): Promise<void> {
    const { driver } = this;
    const buttons = driver.find(selector).filter({ visible: true });
    let [most, lone] = [0, 0];
    await this.#collect();
    for (let clicks = 0; clicks < MOST_CLICKS; clicks++) {
      if (!(await driver.act(() => driver.guarded(buttons.evaluateAll(clickFirst))))) return;
      const added = await this.#collect();
      most = Math.max(most, added);
      // Past the end of a list, a page's number may still count up.
      lone = added === 1 && most > 2 ? lone + 1 : 0;
      if (added === 0 || lone === 2) return;
    }
    driver.warnings.add(`${this.#task.url} was read after ${MOST_CLICKS} clicks, which is the most.`);
  }

  /** Scrolls through the page as it is now, if a script may load images on the way. */
  async #showAll(): Promise<void> {
    const screens = `(${watchedScreens})(${WATCHER})`;
    const count = Math.min(MOST_SCREENS, (await this.driver.evaluate<number>(screens, true)) ?? 0);
    for (let screen = 0; screen < count; screen++) if (!(await this.#scrollOnce())) return;
  }

  async #screenshot(options: object = {}): Promise<Uint8Array> {
    const { driver } = this;
    const size = await driver.act(() => driver.evaluate<typeof MOST_SCREENSHOT>(`(${unfold})(${WATCHER})`));
    await driver.evaluate(`(${showFadedParts})()`);
    if ((await driver.guarded(driver.page.locator('canvas').count())) > 0) await sleep(CHART_ANIMATION_MS);
    const { width, height } = size ?? MOST_SCREENSHOT;
    const clip = {
      x: 0,
      y: 0,
      width: Math.min(width, MOST_SCREENSHOT.width),
      height: Math.min(height, MOST_SCREENSHOT.height),
    };
    const taken = driver.page.screenshot({ ...options, fullPage: true, clip, animations: 'disabled', timeout: 0 });
    return driver.guarded(taken, this.#task.timeoutMs);
  }
}
