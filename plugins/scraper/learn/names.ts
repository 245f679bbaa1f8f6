// The simple selectors that name an element, and how far each can be trusted on other pages and in later runs.
import type { Element } from 'domhandler';

/** The lower the cost, the likelier it is to last. */
export interface Name {
  selector: string;
  cost: number;
}

export const BARE_TAG = 4;
const MOST_CLASSES = 5;
const PLAIN = /^[a-z_][\w-]*$/i;
const TOOL_PREFIX = /^(css|sc|jsx|jss\d*|svelte|astro|emotion|ng|makeStyles|tw|framer|wp-container|wp-elements)(-|$)/;
const MODULE_SUFFIX = /^(.+_.+__|.+___|.+-module-.+--)[\w-]{5,8}$/;
/** Tells an item's state, rank or category, and so differs from one item to the next. */
const STATE =
  /^(active|current|selected|odd|even|first|last|alt\d?|bg\d|row\d|r\d|sticky|(un)?read|online|offline|instock|outofstock|purchasable|taxable|sale|loaded|lazy\w*|clearfix|(is|has|no|category|tag|status|format|product_cat|product_tag|product-type|shipping|depth|thread-(?=odd|even|alt))([-_].*|odd|even|alt))$|[-_](odd|even|first|last|active)$/i;
const LAYOUT =
  /^(-?[mp][trblxyse]?|[wh]|d|g|col|cols|span|gap|flex|grid|text|font|bg|border|rounded|shadow|items|justify|align|self|space|leading|tracking|min|max|overflow|z|top|left|right|bottom|float|pull|order|small|medium|large|fs|fw|lh|object|aspect|line-clamp|transition|duration|opacity|cursor|inline|position|u|uk|pure)(-|\d)|^(flex|grid|block|inline|relative|absolute|hidden|group|col|columns?|container|wrapper|inner|left|right|center|clear|bold|small|truncate|border|rounded|shadow|underline|uppercase|italic|btn|alignwide|alignfull)$/;
/** May name one record, as `post-40` does. */
const NUMBERED = /(post|page|product|comment|item|node|entry|id)[-_]\d+$/i;
const MEANINGFUL =
  /product|item|post|card|result|entry|article|title|name|price|author|date|content|body|message|comment/i;
const TELLING_TAGS = /^(h[1-6]|time|article|main|img|address|blockquote|dt|dd)$/;
const TEST_IDS = [
  'data-testid',
  'data-test',
  'data-test-id',
  'data-qa',
  'data-cy',
  'data-hook',
  'data-automation',
  'data-selenium',
];

function isRandom(token: string): boolean {
  if (/\d{3}/.test(token)) return true;
  if (/\d/.test(token)) return token.length >= 5 && !/^([a-z]{4,}|[A-Z]?[a-z]+([A-Z][a-z]{2,})+)\d\d?$/.test(token);
  const words = token.split(/(?=[A-Z])/);
  const isMixed = /[a-z]/.test(token) && words.length > 1;
  const short = words.filter((word) => word.length <= 2 || !/[aeiouy]/i.test(word)).length;
  return isMixed ? short >= 2 || (short === 1 && token.length <= 6) : token.length >= 6 && !/[aeiouy]/i.test(token);
}

/** The part of a class or id that a person wrote: all of it, its start, or nothing. */
export function writtenPart(name: string): string {
  if (!PLAIN.test(name) || TOOL_PREFIX.test(name)) return '';
  const stem = MODULE_SUFFIX.exec(name)?.[1] ?? name;
  const tokens = stem.split(/(?<=[-_])(?![-_])/);
  const random = tokens.findIndex(
    (token, index) => isRandom(token.replace(/[-_]+$/, '')) || (index > 0 && /^sc-$/.test(token)),
  );
  const written = random < 0 ? stem : tokens.slice(0, random).join('');
  return written === name || /[a-z]{4}/i.test(written) ? written : '';
}

function classNames(tag: string, classes: string): Name[] {
  const names = classes.split(/\s+/).flatMap((name, index): Name[] => {
    const written = STATE.test(name) ? '' : writtenPart(name);
    if (written === '') return [];
    const cost =
      (LAYOUT.test(name) && !/-(item|card|product|post)\b/.test(name) ? 5 : MEANINGFUL.test(name) ? 1 : 1.5) +
      index / 20 +
      (name.includes('--') ? 0.5 : 0) +
      (NUMBERED.test(name) && !LAYOUT.test(name) ? 3 : 0);
    return [
      written === name
        ? { selector: `${tag}.${name}`, cost }
        : { selector: `${tag}[class*=${written}]`, cost: cost + 1.2 },
    ];
  });
  return names.sort((a, b) => a.cost - b.cost).slice(0, MOST_CLASSES);
}

/** Best first. The bare tag is always among them. `known` spares the work for classes that were seen before. */
export function namesOf({ name, attribs }: Element, known: Map<string, Name[]>): Name[] {
  const tag = PLAIN.test(name) ? name : '*';
  const key = `${tag} ${attribs.class ?? ''}`;
  if (!known.has(key)) known.set(key, classNames(tag, attribs.class ?? ''));
  const names = [...(known.get(key) as Name[]), { selector: tag, cost: TELLING_TAGS.test(tag) ? 2 : BARE_TAG }];
  const { id, itemprop, itemtype, rel } = attribs;
  if (itemprop && PLAIN.test(itemprop)) names.push({ selector: `[itemprop=${itemprop}]`, cost: 0.5 });
  const type = itemtype && /\/\w+$/.exec(itemtype)?.[0];
  if (type) names.push({ selector: `[itemtype$=${type}]`, cost: 1.4 });
  if (rel === 'author' || rel === 'tag') names.push({ selector: `${tag}[rel=${rel}]`, cost: 0.8 });
  for (const attribute of TEST_IDS) {
    const value = attribs[attribute];
    if (value && writtenPart(value) === value) names.push({ selector: `[${attribute}=${value}]`, cost: 1.3 });
  }
  const stem = id && /^([a-z][a-z_-]*?[a-z_-]?)\d+$/i.exec(id)?.[1];
  if (stem) names.push({ selector: `${tag}[id^=${stem}]`, cost: 2.5 });
  else if (id && writtenPart(id) === id) names.push({ selector: `#${id}`, cost: 1.2 });
  return names.sort((a, b) => a.cost - b.cost);
}

/** A label or a class as the name of a field: lower case, with `_` between the words. */
export function fieldName(label: string): string {
  const words =
    label
      .replace(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/gu, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = words.join('_').slice(0, 40);
  return /^\d+$/.test(name) ? `column_${name}` : name;
}

export const quotedPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
