import type { Element } from 'domhandler';
import type { FormFields } from '../../api/page.js';
import type { Request } from '../../model/fetching.js';
import { controlsOf, formOf, isDisabled, isSubmitButton, typeOf } from './controls.js';
import { type FormPage, formRequest, submitterOf } from './formRequest.js';
import { postBackOf } from './postBack.js';

/** ASP.NET and JavaServer Faces keep here all that they know of the page, such as its number. */
const STATE = /^__(VIEWSTATE|VSTATE|EVENTVALIDATION|PREVIOUSPAGE)|faces\.ViewState$/i;
const TOKEN = /csrf|xsrf|authenticity|verificationtoken|nonce|^_token$|sectok|form_(key|token|build_id)/i;

export interface Submission {
  request: Request;
  /** The body without the fields that differ each time the page is requested. */
  steadyBody: string;
  /** Whether one of the changing fields also decides what the response is. */
  hasState: boolean;
}

function submissionOfForm(element: Element, page: FormPage, fields: FormFields): Submission | undefined {
  const request = formRequest(element, page, fields);
  if (!request) return undefined;
  const changing = controlsOf(formOf(element) as Element)
    .flatMap((control) => (typeOf(control) === 'hidden' ? (control.attribs.name ?? []) : []))
    .filter((name) => (STATE.test(name) || TOKEN.test(name)) && !Object.hasOwn(fields, name));
  const without = { ...fields, ...Object.fromEntries(changing.map((name) => [name, null])) };
  const steadyBody = (changing.length === 0 ? request : formRequest(element, page, without))?.body ?? '';
  return { request, steadyBody, hasState: changing.some((name) => STATE.test(name)) };
}

/**
 * What comes of sending a form, pressing a submit button or clicking a postback link. Nothing does where the button is
 * disabled, unless fields are filled in, which is what enables many a button.
 */
export function submissionOf(element: Element, page: FormPage, fields: FormFields): Submission | undefined {
  if (element.name === 'form' || isSubmitButton(element)) {
    const button = submitterOf(element, fields);
    const isBarred = button && isDisabled(button) && (button === element || Object.keys(fields).length === 0);
    return isBarred ? undefined : submissionOfForm(element, page, fields);
  }
  const postBack = isDisabled(element) ? undefined : postBackOf(element);
  return postBack && submissionOfForm(postBack.form, page, { ...postBack.fields, ...fields });
}
