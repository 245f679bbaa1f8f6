import { setTimeout as sleep } from 'node:timers/promises';
import type { ActionResults, PageAction } from '../../api/actions.js';
import { messageOf } from '../../api/errors.js';
import { type Driver, MOST_SELECTOR_WAIT_MS } from './Driver.js';
import { type Failure, failure } from './protocol.js';
import { because } from './reasons.js';

type Action<Type> = Extract<PageAction, { type: Type }>;

function dataUrl(type: string, bytes: Uint8Array): string {
  return `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;
}

/** Performs a page's `site.render.actions`. */
export class Actions {
  readonly results: ActionResults = { screenshots: [], scrapes: [], javascriptReturns: [], pdfs: [] };
  /** For an element to appear. */
  readonly #patience: { timeout: number };

  constructor(
    private readonly driver: Driver,
    private readonly wholePage: (options: object) => Promise<Uint8Array>,
  ) {
    this.#patience = { timeout: Math.min(driver.task.timeoutMs, MOST_SELECTOR_WAIT_MS) };
  }

  /** Stops at the first action that fails, and resolves to why. */
  async perform(actions: PageAction[]): Promise<Failure | undefined> {
    const { driver } = this;
    for (const [index, action] of actions.entries()) {
      try {
        await driver.act(() => driver.guarded(this.#perform(action), this.#limitFor(action)));
      } catch (error) {
        if (driver.failure) throw error;
        const what = 'selector' in action ? `${action.type} ${action.selector}` : action.type;
        const why = messageOf(error)
          .split('\n')[0]
          .replace(/^\w+\.\w+: /, '');
        return failure('parse', because('render.actionFailed', index + 1, what, why));
      }
    }
    return undefined;
  }

  #limitFor(action: PageAction): number {
    return 2 * this.driver.task.timeoutMs + (action.type === 'wait' ? (action.milliseconds ?? 0) : 0);
  }

  async #perform(action: PageAction): Promise<unknown> {
    const { driver, results } = this;
    const { page } = driver;
    switch (action.type) {
      case 'wait':
        if (action.selector)
          await driver
            .find(action.selector)
            .first()
            .waitFor({ ...this.#patience, state: 'attached' });
        return sleep(action.milliseconds ?? 0);
      case 'click':
        return this.#click(action);
      case 'write':
        return page.keyboard.type(action.text);
      case 'press':
        return page.keyboard.press(action.key);
      case 'scroll':
        return this.#scroll(action);
      case 'screenshot':
        return results.screenshots.push(await this.#screenshot(action));
      case 'scrape':
        return results.scrapes.push({ url: page.url(), html: await page.content() });
      case 'executeJavascript': {
        const value = await driver.evaluate(action.script);
        return results.javascriptReturns.push({ type: typeof value, value });
      }
      case 'pdf': {
        const { format, landscape, scale } = action;
        return results.pdfs.push(dataUrl('application/pdf', await page.pdf({ format, landscape, scale })));
      }
    }
  }

  async #click({ selector, all }: Action<'click'>): Promise<void> {
    const matches = this.driver.find(selector).filter({ visible: true });
    for (const match of all ? await matches.elementHandles() : [matches.first()]) await match.click(this.#patience);
  }

  #scroll({ direction, selector }: Action<'scroll'>): Promise<unknown> {
    const { driver } = this;
    const sign = direction === 'up' ? -1 : 1;
    if (!selector) return driver.evaluate(`scrollBy({ top: ${sign} * innerHeight, behavior: 'instant' })`);
    const scroll = (element: { clientHeight: number; scrollTop: number }, by: number): void => {
      element.scrollTop += by * element.clientHeight;
    };
    return driver.find(selector).first().evaluate(scroll, sign, this.#patience);
  }

  async #screenshot({ fullPage, quality, viewport }: Action<'screenshot'>): Promise<string> {
    const { driver } = this;
    const type = quality === undefined ? 'png' : 'jpeg';
    const options = { type, quality, animations: 'disabled', timeout: 0 } as const;
    if (viewport) await driver.act(() => driver.resize(viewport));
    return dataUrl(`image/${type}`, await (fullPage ? this.wholePage(options) : driver.page.screenshot(options)));
  }
}
