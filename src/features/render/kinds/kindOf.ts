// Pages are of one kind if they have the same scripts, the same empty places, and the same of what scripts look for.

import { crc32 } from 'node:zlib';
import { originOf } from '../../../model/url/target.js';
import type { ScriptNames } from './ScriptNames.js';

const CONTAINER = String.raw`div|[ud]l|ol|tbody|table|section|main|article|aside|nav|select|iframe|[a-z]{1,30}-[\w-]{1,60}`;
/** Nothing, or a few words that end in an ellipsis. */
const NO_CONTENT = String.raw`\s{0,200}(?:<!--[^<>]{0,200}-->\s{0,200}){0,4}(?:[^<>]{0,40}(?:\.\.\.|\xe2\x80\xa6|&hellip;)\s{0,200})?</`;
/** A custom element that names an address may replace whatever it holds. */
const LOADER = String.raw`[a-z]{1,30}-[\w-]{1,60}(?=[^<>]{0,500}[\s-](?:src|url|href)\s?=)`;
const PART = new RegExp(
  String.raw`<(script|link|template|${LOADER}|(?:${CONTAINER})(?=(?:\s[^<>]*)?>${NO_CONTENT}))(\s[^<>]*)?>`,
  'gi',
);
/** Nothing, or what stands in for a value: "-", "0", "n/a", "Loading", "{{ total }}". */
const NO_VALUE_YET = String.raw`\s{0,200}(?:(?:[^<>a-z\s]|&#?\w{1,8};){1,12}|n/a|tb[ad]|loading[^<>]{0,40}|\{\{[^<>]{1,80})`;
const BEFORE_HEADING = String.raw`(?:<span id=[^<>]{1,100}></span>){0,5}<h\d`;
/** An element with attributes that holds no more than that. It is sought by its end, which few tags pass. */
const BLANK = new RegExp(
  String.raw`>(?=(${NO_VALUE_YET})?\s{0,200}</([a-z][\w-]{0,60})>(${BEFORE_HEADING})?)(?<=<\2\s([^<>]{1,500})>)`,
  'gi',
);
const IS_CONTAINER = new RegExp(`^(?:${CONTAINER})$`);
/** Empty, these are mostly anchors and icons. */
const MARKER = /^(a|span|i)$/;
/** As `data-bind`, `x-text` and `:value`. */
const DIRECTIVE = /^(?!aria-|xml).*[-:@]/;
const DRAWING = /^(path|use|g|rect|circle|ellipse|line|poly(gon|line)|stop|svg|script|style)$/;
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

/** Without the listings of highlighted code, whose numbers and signs would pass for placeholders. */
function outsideListings(html: string): string[] {
  return html.split('</pre>').map((part, index, { length }) => {
    const start = index < length - 1 ? part.lastIndexOf('<pre') : -1;
    return start >= 0 && part.includes('<span', start) ? part.slice(0, start) : `${part}</pre>`;
  });
}

/** What marks the page's blank elements as places that a script may fill. */
function blanksIn(html: string, names: ScriptNames | undefined): string[] {
  const marks: string[] = [];
  const seen = new Set<string>();
  for (const [, placeholder, name, heading, text] of outsideListings(html).flatMap((part) => [
    ...part.matchAll(BLANK),
  ])) {
    const tag = name.toLowerCase();
    if (DRAWING.test(tag) || (!placeholder && IS_CONTAINER.test(tag)) || seen.has(tag + text)) continue;
    const isAnchor = placeholder ? tag === 'a' : heading && MARKER.test(tag);
    if (isAnchor) continue;
    seen.add(tag + text);
    for (const [key, value] of attributesIn(text)) {
      if (key === 'id' && !placeholder && !MARKER.test(tag)) marks.push(`${tag}#${value.replace(DIGITS, '')}`);
      else if (key === 'id' || key === 'class') marks.push(...value.split(/\s+/).filter((word) => names?.has(word)));
      else if (DIRECTIVE.test(key)) marks.push(key.replace(DIGITS, ''));
    }
  }
  return marks;
}

/** A site's pages repeat the same few elements, which are looked up by their checksums. */
const known = new Map<number, Part>();

/** Takes a page's UTF-8. Undefined for a page on which a browser has nothing to do. */
export function kindOf(
  utf8: Buffer,
  pageUrl: string,
  sought: string | undefined,
  names: ScriptNames | undefined,
): number | undefined {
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
  for (const [, ...found] of sought ? html.matchAll(new RegExp(sought, 'g')) : []) parts.add(found.join());
  for (const mark of blanksIn(html, names)) parts.add(`blank ${mark}`);
  return crc32(`${originOf(pageUrl)} ${[...parts].sort().join('\n')}`) | 1;
}
