// Logs in at a form that scripts draw, as a user would.

import type { Locator } from 'playwright-core';
import type { BrowserLogin } from '../../engine/Feature.js';
import type { Driver } from './Driver.js';
import { type Failure, failure } from './protocol.js';
import { because } from './reasons.js';

const MOST_STEPS = 5;
/** A dialog fades out after a login. */
const MOST_CLOSING_MS = 2000;
const PASSWORD = 'input[type=password]:not([autocomplete=new-password])';
const TEXT_FIELD = 'input:is(:not([type]), [type=text], [type=email], [type=tel], [type=number]):not([readonly])';
const CONTROL = 'button, a, input:is([type=submit], [type=button]), [role=button]';
const OWN_FORM = 'xpath=ancestor::form[1]';
const BUTTONS_AFTER = 'xpath=following::*[self::button or @role="button" or @type="button"][position() <= 4]';
const USER_NAME = /user|login|e-?mail|account|ident/i;
const OTHER_FIELD = /search|newsletter|subscri/i;
const LOG_IN =
  /(log|sign)[-_ ]?(in|on)\b|anmeld|einlogg|connexion|connecter|sesi[oó]n|entrar|accedi|inlogg|войти|登录|ログイン/i;
const GO_ON = /next|continue|submit|weiter|suivant/i;
const SOMETHING_ELSE = /regist|sign[-_ ]?up|create|forgot|reset|cancel|show|(?<!call)back|\bwith\b/i;

interface Candidate {
  locator: Locator;
  /** What the element says of itself, and what its form does. */
  words: string;
  formWords: string;
  isSubmit: boolean;
}

/** Runs in the page. */
// biome-ignore lint/suspicious/noExplicitAny: the DOM's types are not loaded here
function describe(elements: any[]): Omit<Candidate, 'locator'>[] {
  const NAMES = ['name', 'id', 'type', 'autocomplete', 'placeholder', 'aria-label', 'title', 'href'];
  return elements.map((element) => ({
    words: [
      ...NAMES.map((name) => element.getAttribute(name)?.replace(/^submit$/, '')),
      element.labels?.[0]?.textContent,
      element.localName === 'input' ? element.defaultValue : element.textContent.slice(0, 60),
    ].join(' '),
    formWords: element.form?.textContent.slice(0, 500) ?? '',
    isSubmit: element.type === 'submit' && Boolean(element.form),
  }));
}

class Form {
  constructor(
    private readonly driver: Driver,
    private readonly login: BrowserLogin,
  ) {}

  async candidates(selector: string, scope: Locator): Promise<Candidate[]> {
    const found = scope.locator(selector).filter({ visible: true });
    const described = await this.driver.guarded(found.evaluateAll(describe));
    return described.map((one, index) => ({ ...one, locator: found.nth(index) }));
  }

  /** The configured form, or else the page. */
  async scope(): Promise<Locator> {
    const { page } = this.driver;
    const chosen = this.login.selector && this.driver.find(this.login.selector).filter({ has: page.locator('input') });
    return chosen && (await chosen.count()) > 0 ? chosen.first() : page.locator(':root');
  }

  /** The field's form, if it has one. */
  async around(field: Locator): Promise<Locator> {
    const form = field.locator(OWN_FORM);
    return (await form.count()) > 0 ? form : this.scope();
  }

  async type(field: Locator, text: string): Promise<void> {
    const origin = new URL(this.driver.page.url()).origin;
    if (!this.login.origins.includes(origin)) throw failure('rule', because('render.loginElsewhere', origin));
    await field.fill(text, { timeout: this.driver.task.timeoutMs });
  }

  async fillFurther(scope: Locator): Promise<void> {
    for (const [name, value] of Object.entries(this.login.fields)) {
      const field = scope
        .locator(`[name=${JSON.stringify(name)}], [id=${JSON.stringify(name)}]`)
        .filter({ visible: true })
        .first();
      if ((await field.count()) === 0) continue;
      const type = await field.evaluate((element) => (element as { type?: string }).type);
      if (type === 'checkbox') await field.setChecked(!/^(0|false|off|)$/.test(value), { force: true });
      else if (type === 'select-one') await field.selectOption(value);
      else await this.type(field, value);
    }
  }

  /** Presses the form's button, or Enter where none stands out. */
  async send(field: Locator, scope: Locator): Promise<void> {
    await this.fillFurther(scope);
    // A button may be enabled only once the application has seen what was typed.
    await this.driver.act(async () => undefined);
    const hasForm = (await field.locator(OWN_FORM).count()) > 0;
    const isOwn = ({ isSubmit }: Candidate): boolean => hasForm || !isSubmit;
    const controls = (await this.candidates(CONTROL, scope)).filter(
      (one) => isOwn(one) && !SOMETHING_ELSE.test(one.words),
    );
    const buttons = (await this.candidates('button', scope)).filter(isOwn);
    const button =
      controls.find(({ isSubmit, words }) => isSubmit && LOG_IN.test(words)) ??
      controls.findLast(({ isSubmit }) => isSubmit) ??
      controls.findLast(({ words }) => GO_ON.test(words)) ??
      controls.findLast(({ words }) => LOG_IN.test(words)) ??
      (await this.buttonAfter(field)) ??
      (buttons.length === 1 ? buttons[0] : undefined);
    await this.driver.act(() => (button ? this.click(button.locator) : field.press('Enter')));
  }

  /** A dialog has its buttons below its form. */
  async buttonAfter(field: Locator): Promise<Candidate | undefined> {
    const following = await this.candidates(BUTTONS_AFTER, field);
    return following.find(({ words }) => (LOG_IN.test(words) || GO_ON.test(words)) && !SOMETHING_ELSE.test(words));
  }

  click(control: Locator): Promise<void> {
    return control.dispatchEvent('click');
  }
}

/** Resolves to the reason if the password could not be sent. It is typed once at the most. */
export async function fillLogin(driver: Driver, login: BrowserLogin): Promise<Failure | undefined> {
  const form = new Form(driver, login);
  const isFree = ({ words }: Candidate): boolean =>
    !OTHER_FIELD.test(words) && !words.split(' ', 2).some((name) => Object.hasOwn(login.fields, name));
  let [hasUser, clicks] = [false, 0];
  for (let step = 0; step < MOST_STEPS; step++) {
    const whole = await form.scope();
    const passwords = await form.candidates(PASSWORD, whole);
    const password = passwords.find(({ formWords }) => LOG_IN.test(formWords)) ?? passwords[0];
    const scope = password ? await form.around(password.locator) : whole;
    const fields = (await form.candidates(TEXT_FIELD, scope)).filter(isFree);
    const named = fields.filter(({ words, formWords }) => USER_NAME.test(words) && !OTHER_FIELD.test(formWords));
    const user = named[0] ?? (password || clicks > 0 ? fields.at(-1) : undefined);
    if (user && login.user !== null && (password || !hasUser)) await form.type(user.locator, login.user);
    if (password) {
      await form.type(password.locator, login.password);
      await form.send(password.locator, scope);
      await driver.act(() =>
        password.locator.waitFor({ state: 'hidden', timeout: MOST_CLOSING_MS }).catch(() => undefined),
      );
      return undefined;
    }
    if (user && login.user !== null && !hasUser) {
      hasUser = true;
      await form.send(user.locator, await form.around(user.locator));
      continue;
    }
    const chosen = login.selector === null ? undefined : driver.find(login.selector).filter({ visible: true }).first();
    const controls = (await form.candidates(CONTROL, whole)).filter(({ words }) => LOG_IN.test(words));
    const control =
      controls.findLast(({ words }) => !SOMETHING_ELSE.test(words)) ??
      controls.find(({ words }) => /password|e-?mail/i.test(words));
    const opener = clicks === 0 && chosen && (await chosen.count()) > 0 ? chosen : control?.locator;
    if (!opener || hasUser) break;
    clicks++;
    await driver.act(() => form.click(opener));
  }
  return failure('rule', because('render.noLoginForm'));
}
