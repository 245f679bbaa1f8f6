// ASP.NET's links, which fill in two hidden fields and send the page's one form.
import { unescape as percentDecode } from 'node:querystring';
import type { AnyNode, Element } from 'domhandler';
import { select } from '../select/index.js';
import { formOf } from './controls.js';

const CALL = /(?:__doPostBack|WebForm_PostBackOptions)\(\s*\\?["']([^"'\\]*)\\?["']\s*,\s*\\?["']([^"'\\]*)\\?["']/;

export interface PostBack {
  form: Element;
  fields: { __EVENTTARGET: string; __EVENTARGUMENT: string };
}

function formAround(element: Element): Element | undefined {
  let top: AnyNode = element;
  for (; top.parent !== null; top = top.parent) if ('name' in top && top.name === 'form') return top as Element;
  const [state] = select(top, 'input[name=__EVENTTARGET], input[name=__VIEWSTATE]');
  return state && formOf(state);
}

export function postBackOf(element: Element): PostBack | undefined {
  const { href = '', onclick = '' } = element.attribs;
  const call = (/^\s*javascript:/i.test(href) ? CALL.exec(percentDecode(href)) : null) ?? CALL.exec(onclick);
  const form = call && formAround(element);
  return form ? { form, fields: { __EVENTTARGET: call[1], __EVENTARGUMENT: call[2] } } : undefined;
}
