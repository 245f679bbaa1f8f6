// What full parsers find, for the scanners to be held to.
import { TokenType, tokenize } from '@csstools/css-tokenizer';
import { load } from 'cheerio';
import { parseSrcset } from 'srcset';

const SVG = 'http://www.w3.org/2000/svg';
const HTML = 'http://www.w3.org/1999/xhtml';
const PLAIN = {
  href: ['a', 'area', 'link'],
  src: ['img', 'source', 'script', 'iframe', 'frame', 'embed', 'audio', 'video', 'track'],
  poster: ['video'],
  data: ['object'],
};

export function referenceCssUrls(css) {
  const urls = [];
  const functions = [];
  let atRule;
  for (const [type, , , , data] of tokenize({ css })) {
    const takesString = atRule === 'import' || /^(url|src|(-webkit-)?image-set)$/i.test(functions.at(-1));
    if (type === TokenType.URL || (type === TokenType.String && takesString)) {
      if (atRule === undefined || atRule === 'import') urls.push(data.value);
      if (atRule === 'import') atRule = 'imported';
    } else if (type === TokenType.Function || type === TokenType.OpenParen) functions.push(data?.value);
    else if (type === TokenType.CloseParen) functions.pop();
    else if (type === TokenType.AtKeyword) atRule = data.value.toLowerCase();
    else if ([TokenType.Semicolon, TokenType.OpenCurly, TokenType.CloseCurly].includes(type)) atRule = undefined;
  }
  return urls;
}

function hrefsOf({ name, namespace, attribs, children }) {
  const hrefs = [];
  if (namespace === HTML) {
    for (const [attribute, names] of Object.entries(PLAIN)) if (names.includes(name)) hrefs.push(attribs[attribute]);
    if (name === 'img' || name === 'source') hrefs.push(...parseSrcset(attribs.srcset ?? '').map(({ url }) => url));
  } else if (namespace === SVG && ['a', 'image', 'use', 'script'].includes(name)) hrefs.push(attribs.href);
  if (name === 'style' && (namespace === HTML || namespace === SVG)) {
    hrefs.push(...referenceCssUrls(children.map((child) => (child.type === 'text' ? child.data : '')).join('')));
  }
  return [...hrefs, ...referenceCssUrls(attribs.style ?? '')];
}

function* elementsOf(node) {
  for (const child of node.children ?? []) {
    if (!child.attribs) continue;
    yield child;
    yield* elementsOf(child);
  }
}

/** The sorted URLs and anchors of a page, by cheerio's full parser. */
export function referenceScan(html, url) {
  const elements = [...elementsOf(load(html, { scriptingEnabled: false }).root()[0])];
  const isHtml = (element, name) => element.name === name && element.namespace === HTML;
  const baseHref = elements.find((element) => isHtml(element, 'base') && 'href' in element.attribs)?.attribs.href;
  const base = URL.parse(baseHref ?? '', url) ?? url;
  const urls = elements
    .flatMap(hrefsOf)
    .filter((href) => href !== undefined)
    .map((href) => URL.parse(href, base)?.href.split('#')[0])
    .filter((found) => found && !/^(data|javascript|about):/.test(found));
  const anchors = elements.flatMap((element) => [element.attribs.id, isHtml(element, 'a') && element.attribs.name]);
  return { urls: [...new Set(urls)].sort(), anchors: [...new Set(anchors.filter(Boolean))].sort() };
}
