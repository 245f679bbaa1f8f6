import type { Element } from 'domhandler';
import type { FormFields } from '../../api/page.js';
import type { Request } from '../../model/fetching.js';
import { encodings, UTF_8 } from '../links/encoding.js';
import { controlsOf, formOf, isSubmitButton } from './controls.js';
import { multipart, plainText, urlEncoded } from './encode.js';
import { entriesOf, withFields } from './entries.js';

/** The page that holds a form. A `CrawledPage` fits. */
export interface FormPage {
  url: string;
  encoding: string;
  /** As the page's links are resolved, `<base>` included. */
  resolve(href: string): string | undefined;
}

function encodingOf(form: Element, page: FormPage): string {
  const labels = form.attribs['accept-charset']?.split(/[\s,]+/) ?? [];
  const name = labels.map((label) => encodings().labelToName(label)).find(Boolean) ?? page.encoding;
  return /^(UTF-16|replacement)/.test(name) ? UTF_8 : name;
}

/** The button that `fields` name, or else the first, which Enter presses. A postback presses none. */
export function submitterOf(element: Element, fields: FormFields = {}): Element | undefined {
  if (element.name !== 'form') return isSubmitButton(element) ? element : undefined;
  if (fields.__EVENTTARGET) return undefined;
  const buttons = controlsOf(element).filter(isSubmitButton);
  const named = buttons.filter(({ attribs }) => Object.hasOwn(fields, attribs.name) && fields[attribs.name] !== null);
  return named.find(({ attribs }) => attribs.value === String(fields[attribs.name])) ?? named[0] ?? buttons[0];
}

/**
 * What a browser sends for a form, or for one of its controls. Undefined where it would send nothing over HTTP: there
 * is no form, it closes a dialog, or its action is a script or a mail address. Whether the button is disabled is the
 * caller's to ask, since scripts often enable one. Header names are in lower case.
 */
export function formRequest(element: Element, page: FormPage, fields: FormFields = {}): Request | undefined {
  const form = formOf(element);
  if (!form) return undefined;
  const submitter = submitterOf(element, fields);
  const attribute = (name: string): string => submitter?.attribs[`form${name}`] ?? form.attribs[name] ?? '';
  const method = attribute('method').toLowerCase();
  const url = URL.parse((attribute('action') === '' ? page.url : page.resolve(attribute('action'))) ?? '');
  if (!url || !/^https?:$/.test(url.protocol) || method === 'dialog') return undefined;
  url.hash = url.username = url.password = '';

  const enctype = method === 'post' ? attribute('enctype').toLowerCase() : '';
  // A request's body is text that is sent as UTF-8, so only percent-encoding can carry another encoding.
  const encoding = enctype === 'multipart/form-data' || enctype === 'text/plain' ? UTF_8 : encodingOf(form, page);
  const entries = withFields(entriesOf(form, submitter, encoding), fields);
  if (method !== 'post') {
    url.search = urlEncoded(entries, encoding);
    return { url: url.href, method: 'GET' };
  }
  const post = (body: string, type: string): Request => {
    const headers = { 'content-type': type, origin: new URL(page.url).origin };
    return { url: url.href, method: 'POST', body, headers };
  };
  if (enctype === 'text/plain') return post(plainText(entries), enctype);
  if (enctype !== 'multipart/form-data')
    return post(urlEncoded(entries, encoding), 'application/x-www-form-urlencoded');
  const { body, boundary } = multipart(entries);
  return post(body, `${enctype}; boundary=${boundary}`);
}
