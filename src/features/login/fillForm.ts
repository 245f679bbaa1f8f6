// Runs on a thinker.

import type { AnyNode, Element } from 'domhandler';
import { controlsOf, formOf, isDisabled, isSubmitButton, typeOf } from '../../html/forms/controls.js';
import { type FormPage, formRequest } from '../../html/forms/formRequest.js';
import { select, textOf } from '../../html/select/index.js';
import type { LoginPage } from './protocol.js';
import type { LoginForm } from './settings.js';

const USER_TYPES = ['text', 'email', 'tel', 'number', 'search', 'url'];
const USER_NAME = /user|login|e-?mail|account|ident|^(u|log|name|uid)$/i;
const LOG_IN = /(log|sign)[-_ ]?(in|on)|anmeld|session/i;
const SOMETHING_ELSE = /regist|sign[-_ ]?up|create|join|forgot|reset|cancel/i;
const HIDDEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;

/** A field that nobody sees is a trap for robots, or a decoy for password managers. */
function isHidden(control: Element): boolean {
  for (let node: Element | null = control; node?.attribs && node.name !== 'form'; node = node.parent as Element) {
    if ('hidden' in node.attribs || HIDDEN_STYLE.test(node.attribs.style ?? '')) return true;
  }
  return control.attribs.tabindex === '-1';
}

/** The form's visible fields, or all of them if none is visible until a script runs. */
function fieldsOf(form: Element, types: string[]): Element[] {
  const fields = controlsOf(form).filter(
    (field) => field.attribs.name && types.includes(typeOf(field)) && !isDisabled(field),
  );
  const visible = fields.filter((field) => !isHidden(field));
  return visible.length > 0 ? visible : fields;
}

function best(elements: Element[], scoreOf: (element: Element) => number): Element | undefined {
  return elements.map((element) => ({ element, score: scoreOf(element) })).sort((a, b) => b.score - a.score)[0]
    ?.element;
}

function scoreOfWords(...texts: (string | undefined)[]): number {
  const text = texts.join(' ');
  return Number(LOG_IN.test(text)) - Number(SOMETHING_ELSE.test(text));
}

function scoreOfButton(button: Element): number {
  return scoreOfWords(textOf(button), button.attribs.value, button.attribs.name, button.attribs.formaction);
}

/** A form to register with often stands beside the one to log in with. */
function scoreOfForm(form: Element): number {
  const { action, id, name } = form.attribs;
  const passwords = fieldsOf(form, ['password']);
  const isForNew = passwords.length > 1 || passwords[0].attribs.autocomplete === 'new-password';
  const button = best(controlsOf(form).filter(isSubmitButton), scoreOfButton);
  return scoreOfWords(action, id, name) + (button ? scoreOfButton(button) : 0) - (isForNew ? 3 : 0);
}

/** The user's field is found by its name, or else as the last field before the password. */
function userFieldOf(form: Element, password: Element, given: LoginForm['fields']): Element | undefined {
  const controls = controlsOf(form);
  const fields = fieldsOf(form, USER_TYPES).filter(({ attribs }) => !Object.hasOwn(given, attribs.name));
  const places = new Map(controls.map((control, place) => [control, place]));
  return best(fields, (field) => {
    const { name, autocomplete = '' } = field.attribs;
    const distance = (places.get(password) as number) - (places.get(field) as number);
    const nearness = distance > 0 && typeOf(field) !== 'search' ? 1 / distance : 0;
    const isNamed = USER_NAME.test(name.split(/[$:.]/).at(-1) as string) || typeOf(field) === 'email';
    return (/username|email/.test(autocomplete) ? 4 : 0) + (isNamed ? 2 : 0) + nearness;
  });
}

export function fillForm(root: AnyNode, page: FormPage, login: LoginForm): NonNullable<LoginPage['form']> {
  const chosen = select(root, login.selector ?? 'form');
  if (login.selector !== null && chosen.length === 0) return { problem: 'nothing there matches site.login.form' };
  const forms = chosen.flatMap((element) => formOf(element) ?? select(element, 'form'));
  const form = best(
    forms.filter((form) => fieldsOf(form, ['password']).length > 0),
    scoreOfForm,
  );
  if (!form) return { problem: 'it has no form with a password field' };
  const [password] = fieldsOf(form, ['password']);
  const user = userFieldOf(form, password, login.fields);
  if (user && login.user === null && !user.attribs.value && !isHidden(user)) {
    return { problem: `its form asks for "${user.attribs.name.slice(0, 80)}", and site.login.user is not set` };
  }
  const typed = user && login.user !== null ? { [user.attribs.name]: login.user } : {};
  const buttons = controlsOf(form).filter(isSubmitButton);
  const isChosen = buttons.some(({ attribs }) => Object.hasOwn(login.fields, attribs.name));
  const button =
    chosen.find((element) => buttons.includes(element)) ?? (isChosen ? form : best(buttons, scoreOfButton));
  const fields = { ...typed, [password.attribs.name]: login.password, ...login.fields };
  const request = formRequest(button ?? form, page, fields);
  if (!request) return { problem: 'only a script can send its form' };
  if (request.method !== 'POST')
    return { problem: 'its form is not sent by POST, so the password would stand in a URL' };
  return { request, passwordField: password.attribs.name };
}
