// The faults of any page, indexable or not, that show in its own markup.

import type { Element } from 'domhandler';
import type { Page, PageLink } from '../../../src/index.js';
import { leadsToOwnMachine } from '../../checking/Hosting.js';
import type { PageFault } from '../pageRecords.js';
import { type Elements, isHidden, tidy } from './elements.js';
import { linkTextFaults } from './linkTexts.js';
import { jsonLdFaults } from './structuredData.js';

function firstLines(links: readonly PageLink[]): Map<string, number> {
  return new Map(links.toReversed().map(({ url, line }) => [url, line]));
}

function needsAlt(image: Element): boolean {
  const { alt, role, width, height, 'aria-label': label, 'aria-labelledby': labelId } = image.attribs;
  if (alt !== undefined || label || labelId || role === 'presentation' || role === 'none') return false;
  const isCounter = [width, height].every((size) => size === '0' || size === '1');
  return !isCounter && !isHidden(image);
}

function* imageFaults(page: Page, elements: Elements): Iterable<PageFault> {
  const images = elements.named('img').filter(needsAlt);
  if (images.length === 0) return;
  const lines = firstLines(page.links.filter(({ tag, text }) => tag === 'img' && text === ''));
  for (const { attribs } of images) {
    const src = attribs['data-src'] || attribs.src || attribs.srcset?.trim().split(/[\s,]/, 1)[0];
    const url = src ? page.resolve(src) : undefined;
    if (url?.startsWith('http')) yield ['image-no-alt', `the image ${url} has no alt attribute`, url, lines.get(url)];
    else yield ['image-no-alt', 'an inline image has no alt attribute'];
  }
}

function jsonLdOf(elements: Elements): string[] {
  return elements
    .named('script')
    .filter(({ attribs }) => /^\s*application\/ld\+json\s*(;|$)/i.test(attribs.type ?? ''))
    .map(({ children }) => children.map((child) => ('data' in child ? child.data : '')).join(''));
}

function* insecureForms(page: Page, elements: Elements): Iterable<PageFault> {
  for (const { name, attribs } of ['form', 'button', 'input'].flatMap((name) => elements.named(name))) {
    const url = page.resolve((name === 'form' ? attribs.action : attribs.formaction) || page.url);
    if (url?.startsWith('http:')) yield ['mixed-content', `a form is sent to ${url}`, url];
  }
}

/** Whether a browser loads an http address of this page as it is written. */
function mindsHttp(page: Page, elements?: Elements): boolean {
  const policies = [page.headers['content-security-policy'], elements?.metas('content-security-policy', 'http-equiv')];
  return page.url.startsWith('https:') && !/upgrade-insecure-requests/i.test(policies.join());
}

/** The faults in the URLs of a page or a style sheet. */
export function* addressFaults(page: Page, elements?: Elements): Iterable<PageFault> {
  const isStrict = mindsHttp(page, elements);
  const isLocal = /^https?:\/\/(127\.|localhost[:/])/.test(page.url);
  if (!isStrict && isLocal) return;
  for (const { url, kind, line, malformed } of page.links) {
    if (malformed) continue;
    if (isStrict && kind === 'asset' && url.startsWith('http:')) yield ['mixed-content', `loads ${url}`, url, line];
    if (leadsToOwnMachine(url, page.url)) yield ['link-to-localhost', `links to ${url}`, url, line];
  }
  if (isStrict && elements) yield* insecureForms(page, elements);
}

export function* markupFaults(page: Page, elements: Elements): Iterable<PageFault> {
  const { lang, 'xml:lang': xmlLang } = elements.named('html')[0]?.attribs ?? {};
  if (!tidy(lang) && !tidy(xmlLang)) yield ['lang-missing', '<html> has no lang attribute'];
  if (!elements.metas('viewport').some(Boolean)) yield ['viewport-missing', 'there is no <meta name="viewport">'];
  yield* addressFaults(page, elements);
  for (const error of page.scriptErrors) yield ['script-error', `a script failed: ${error}`];
  yield* jsonLdFaults(jsonLdOf(elements));
  yield* imageFaults(page, elements);
  yield* linkTextFaults(page);
}
