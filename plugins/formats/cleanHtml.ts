import type { AnyNode } from 'domhandler';
import type { MainContent } from '../../src/index.js';

const UNWANTED = /^(script|style|template|head|link|meta|base)$/;
const VOID = /^(area|br|col|embed|hr|img|input|source|track|wbr)$/;
const URL_ATTRIBUTE = /^(href|src|poster|action|formaction|cite|data)$/;
/** A URL of a `srcset` runs to white space, and may hold commas. */
const CANDIDATE = /([^\s,](?:\S*[^\s,])?)(,|\s[^,]*|$)/g;
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escaped = (text: string, signs: RegExp): string => text.replace(signs, (sign) => ESCAPES[sign]);

/** The content as HTML, without scripts and styles, and with absolute links. */
export function cleanHtml({ elements, omitted }: MainContent, resolve: (href: string) => string | undefined): string {
  const attribute = ([name, value]: [string, string]): string => {
    const absolute =
      name === 'srcset'
        ? value.replace(CANDIDATE, (_, url, rest) => (resolve(url) ?? url) + rest)
        : (URL_ATTRIBUTE.test(name) && resolve(value)) || value;
    return name.startsWith('on') || absolute.startsWith('javascript:')
      ? ''
      : ` ${name}="${escaped(absolute, /[&"]/g)}"`;
  };
  const htmlOf = (node: AnyNode): string => {
    if (omitted.has(node)) return '';
    if (node.type === 'text') return escaped(node.data, /[&<>]/g);
    if (!('attribs' in node) || UNWANTED.test(node.name)) return '';
    const start = `<${node.name}${Object.entries(node.attribs).map(attribute).join('')}>`;
    return VOID.test(node.name) ? start : `${start}${node.children.map(htmlOf).join('')}</${node.name}>`;
  };
  return elements.map(htmlOf).join('\n');
}
