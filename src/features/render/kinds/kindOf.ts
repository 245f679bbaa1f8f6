// Pages are of one kind if they have the same scripts, the same empty places, and the same of what scripts look for.

import { crc32 } from 'node:zlib';
import { originOf } from '../../../model/url/target.js';

const CONTAINER = String.raw`div|[ud]l|ol|tbody|table|section|main|article|aside|nav|select|iframe|[a-z]{1,30}-[\w-]{1,60}`;
/** Nothing, or a few words that end in an ellipsis. */
const NO_CONTENT = String.raw`\s{0,200}(?:<!--[^<>]{0,200}-->\s{0,200}){0,4}(?:[^<>]{0,40}(?:\.\.\.|\xe2\x80\xa6|&hellip;)\s{0,200})?</`;
const PART = new RegExp(
  String.raw`<(script|link|template|(?:${CONTAINER})(?=(?:\s[^<>]*)?>${NO_CONTENT}))(\s[^<>]*)?>`,
  'gi',
);
const SCRIPT_END = /<\/script/gi;
const ATTRIBUTE = /([\w:@.-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;
const CODE_TYPE = /^$|^module$|script|babel/i;
/** A key in quotes, any other string, a word, or an empty list. */
const TOKEN = /("\w{1,40}"\s?:)|("(?:[^"\\\n]|\\.){0,999}"|'(?:[^'\\\n]|\\.){0,999}')|[a-z_$][\w$]*|\[\s*\]/gi;
const MOST_KNOWN = 5000;
const MOST_READ_CODE = 8000;
const NO_VALUE = /^(\[\]|\{\}|null|false|0)?$/;
const DIGITS = /\d+/g;

function attributesIn(text: string): Map<string, string> {
  const matches = [...text.matchAll(ATTRIBUTE)];
  return new Map(matches.map(([, name, ...values]) => [name.toLowerCase(), values.join('')]));
}

/** The words of a script without its texts and numbers, which differ from page to page. */
function wordsOf(code: string): string[] {
  const tokens = [...code.slice(0, MOST_READ_CODE).matchAll(TOKEN)];
  return tokens.map(([token, , text]) => (text ? '"' : token.replace(DIGITS, '')));
}

function shapeOf(attributes: Map<string, string>): string {
  const parts = [...attributes].map(([name, value]) =>
    name === 'id' || name === 'class' ? value : name + (NO_VALUE.test(value) ? '' : '='),
  );
  return parts.join(' ').replace(DIGITS, '');
}

/** A pattern for the names that scripts have looked for: `#id`, `.class`, `[attribute` or `tag`. */
export function soughtPattern(names: Iterable<string>): string | undefined {
  const named = (start: RegExp): string =>
    [...names].flatMap((name) => (start.test(name) ? name.replace(/^\W/, '') : [])).join('|');
  const places = [
    [` (?:id|class)=["']?(?:[^"'<>=]{0,300} )?`, named(/^[#.]/)],
    [' ', named(/^\[/), '(?=[=>]|\\s[^<>]{0,300}>)'],
    ['<', named(/^\w/)],
  ];
  const patterns = places.flatMap(([before, list, after = '(?![\\w-])']) => (list ? `${before}(${list})${after}` : []));
  return patterns.join('|') || undefined;
}

/** What an element adds to its page's kind. `url` is that of the code which it loads. */
interface Part {
  words: string;
  url?: string;
  isScripted?: boolean;
}

function partOf(tag: string, attributes: Map<string, string>, code: string): Part {
  if (tag === 'link') return { words: '', url: attributes.get('href'), isScripted: true };
  if (tag !== 'script') return { words: tag + shapeOf(attributes), isScripted: attributes.has('shadowrootmode') };
  const [type = '', url] = [attributes.get('type'), attributes.get('src')];
  const isCode = CODE_TYPE.test(type);
  if (url && isCode) return { words: '', url, isScripted: true };
  const words = type === 'application/ld+json' ? [] : [...new Set(wordsOf(code))];
  return { words: words.sort().join(' '), isScripted: isCode && code.trim() !== '' };
}

/** A site's pages repeat the same few elements, which are looked up by their checksums. */
const known = new Map<number, Part>();

/** Takes a page's UTF-8. Undefined for a page on which a browser has nothing to do. */
export function kindOf(utf8: Buffer, pageUrl: string, sought: string | undefined): number | undefined {
  const html = utf8.toString('latin1');
  const parts = new Set<string>();
  let isScripted = false;
  PART.lastIndex = 0;
  for (let match = PART.exec(html); match; match = PART.exec(html)) {
    const [tag, text = ''] = [match[1].toLowerCase(), match[2]];
    if (tag === 'link' && !text.includes('modulepreload')) continue;
    const codeStart = PART.lastIndex;
    SCRIPT_END.lastIndex = codeStart;
    if (tag === 'script') PART.lastIndex = SCRIPT_END.exec(html)?.index ?? html.length;
    const key = crc32(utf8.subarray(match.index, PART.lastIndex));
    if (known.size > MOST_KNOWN) known.clear();
    const part = known.get(key) ?? partOf(tag, attributesIn(text), html.slice(codeStart, PART.lastIndex));
    // A slice of the page's text would keep all of it in memory.
    if (!known.has(key)) known.set(key, structuredClone(part));
    const url = part.url && (URL.parse(part.url, pageUrl)?.href ?? part.url);
    parts.add(url ? url.replace(/\?.*/, (query) => query.replace(DIGITS, '')) : part.words);
    isScripted ||= part.isScripted === true;
  }
  if (!isScripted) return undefined;
  for (const [, ...names] of sought ? html.matchAll(new RegExp(sought, 'g')) : []) parts.add(names.join());
  return crc32(`${originOf(pageUrl)} ${[...parts].sort().join('\n')}`) | 1;
}
