import type { AnyNode } from 'domhandler';
import { compilePattern, markdownOf, mediaUrlOf, type Page, parsePage, select, textOf } from '../../src/index.js';
import { report, type Value, type Values } from './collections.js';
import { parseDate } from './date.js';
import { jsonIn } from './embeddedJson.js';
import { Headings } from './Headings.js';
import { JsonLd } from './JsonLd.js';
import { valuesAt } from './jsonPath.js';
import { parseNumber, type Unreadable } from './number.js';
import { parseCurrency, parsePrice, priceText } from './price.js';
import type { Field, Fields } from './settings.js';

/** What stays where the page does not hold the hidden text. */
const HIDDEN_EMAIL = /\[email(?:\s|&nbsp;|&#160;)protected\]/;

function attributeOf(node: AnyNode, name: string): string | undefined {
  const wanted = name.toLowerCase();
  const attributes = 'attribs' in node ? Object.entries(node.attribs) : [];
  return attributes.find(([key]) => key.toLowerCase() === wanted)?.[1].trim();
}

/** An element's image, frame or background, also where a script is to load it. */
function mediaOf(node: AnyNode): string | undefined {
  if (!('attribs' in node)) return undefined;
  const parts = node.name === 'picture' ? [...select(node, 'img'), ...select(node, 'source')] : [node];
  return parts.map(mediaUrlOf).find(Boolean);
}

/** The address that an element holds, or else the first link inside it. */
export function addressOf(node: AnyNode): string | undefined {
  const src = attributeOf(node, 'src');
  return src === undefined ? select(node, '[href]')[0]?.attribs.href.trim() : (mediaOf(node) ?? src);
}

/** Of a `srcset` or a background, only a part is a URL. */
function urlInAttribute(node: AnyNode, name: string, value: string): string {
  const holdsSeveral = 'name' in node && (/set$/i.test(name) || /url\(/i.test(value));
  return (holdsSeveral && mediaUrlOf({ name: node.name, attribs: { [name.toLowerCase()]: value } })) || value;
}

/** Whether a run of digits is made of several elements' texts, as in `19<sup>99</sup>` or `<s>20</s><b>15</b>`. */
function joinsDigits(number: string, node: AnyNode): boolean {
  const nodes = select(node, '*').flatMap(({ children }) => children);
  const apart = nodes.map((child) => (child.type === 'text' ? child.data : '')).join(' ');
  const whole = textOf(node);
  return (number.match(/\d+/g) ?? []).some((digits) => whole.includes(digits) && !apart.includes(digits));
}

/** The text of the element's own text nodes, or that between it and the next element. */
export function partOf(node: AnyNode, part: 'own' | 'after'): string {
  const nodes: AnyNode[] = part === 'own' && 'children' in node ? node.children : [];
  for (let next = node.next; part === 'after' && next !== null && !('attribs' in next); next = next.next)
    nodes.push(next);
  return nodes
    .map((each) => (each.type === 'text' ? each.data : ' '))
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
}

function matchesOf(text: string, { regex, many }: Field): string[] {
  if (regex === null) return [text];
  const pattern = compilePattern(regex);
  const matches = many ? [...text.matchAll(new RegExp(pattern, `${pattern.flags}g`))] : [pattern.exec(text) ?? []];
  return matches.map(([whole, ...groups]) => (groups.find((group) => group !== undefined) ?? whole ?? '').trim());
}

type Source = [source: Value, node?: AnyNode];

function collect(fields: Fields, valuesOf: (name: string, field: Field) => Iterable<Value>): Values {
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => {
      const values = valuesOf(name, field);
      if (field.many) return [name, [...values]];
      const [first = null] = values;
      return [name, first];
    }),
  );
}

/** What a reader needs of a page. */
export type ReadPage = Pick<Page, 'url' | 'mime' | 'resolve' | 'emit' | '$'>;

/** Reads the configured fields from the parts of one page. */
export class FieldReader {
  readonly #headings = new Map<string, Headings>();
  readonly #jsonLd = new Map<AnyNode, JsonLd>();
  readonly #json = new Map<AnyNode, unknown[]>();

  constructor(
    private readonly page: ReadPage,
    private readonly locale: string | null,
  ) {}

  read(scope: AnyNode, fields: Fields): Values {
    return collect(fields, (name, field) => this.#valuesOf(this.#sourcesOf(scope, field), name, field));
  }

  /** A value stays as the JSON has it, unless the field has a `type` or a `regex`. */
  readJson(item: unknown, fields: Fields): Values {
    return collect(fields, (name, field) => {
      const { json, type, regex, many } = field;
      const isAsIs = type === 'text' && regex === null;
      const found = valuesAt(item, json ?? name);
      const values = (isAsIs && !many ? found : found.flat()).filter(
        (value) => value !== null && value !== '',
      ) as Value[];
      const areNumbers = (type === 'number' || type === 'price') && values.every((value) => typeof value === 'number');
      if (isAsIs || (areNumbers && regex === null)) return values;
      return this.#valuesOf(
        values.map((value) => [typeof value === 'object' ? JSON.stringify(value) : value]),
        name,
        field,
      );
    });
  }

  *#valuesOf(sources: Iterable<Source>, name: string, field: Field): Iterable<Value> {
    for (const [source, node] of sources) {
      if (HIDDEN_EMAIL.test(String(source)))
        report(this.page, `${name} holds a text that Cloudflare hid as an e-mail address`);
      for (const text of matchesOf(String(source), field)) {
        if (text === '') continue;
        const value = this.#convert(text, field, node);
        if (value === '') continue;
        if (typeof value !== 'object') {
          yield value;
          continue;
        }
        report(this.page, `${name} is left empty where ${value.problem}`, text);
        // The next match would be another thing's value.
        if (!field.many) return;
      }
    }
  }

  *#sourcesOf(scope: AnyNode, field: Field): Iterable<Source> {
    if (field.jsonld !== null) {
      for (const value of this.#jsonLdOf(scope).at(field.jsonld)) yield [value];
      return;
    }
    for (const node of this.#nodesOf(scope, field)) {
      if (field.json === null) {
        yield [this.#sourceOf(node, field), node];
        continue;
      }
      if (!this.#json.has(node) || field.attr !== null) this.#json.set(node, jsonIn(node, field.attr));
      for (const value of valuesAt(this.#json.get(node), `[*].${field.json.replace(/^\$\.?/, '')}`).flat()) {
        if (typeof value !== 'object') yield [value as Value];
      }
      if (field.attr !== null) this.#json.delete(node);
    }
  }

  #nodesOf(scope: AnyNode, { select: query, part }: Field): AnyNode[] {
    if (query === null) return [scope];
    if (part !== 'above') return select(scope, query);
    if (!this.#headings.has(query)) this.#headings.set(query, new Headings(query));
    const heading = this.#headings.get(query)?.above(scope);
    return heading ? [heading] : [];
  }

  #sourceOf(node: AnyNode, { attr, type, part }: Field): string {
    if (attr !== null) {
      const name = attr.replace(/^abs:/i, '');
      const value = attributeOf(node, name) ?? '';
      return type === 'url' || name !== attr ? urlInAttribute(node, name, value) : value;
    }
    if (part === 'own' || part === 'after') return partOf(node, part);
    if (type === 'html') return this.page.$(node).html()?.trim() ?? '';
    if (type === 'markdown') return this.#isFeed ? this.#markdownOfEntry(node) : markdownOf(node).markdown;
    const stated = type === 'date' ? select(node, '[datetime]')[0]?.attribs.datetime : undefined;
    if (stated) return stated;
    if ((type === 'price' || type === 'currency') && textOf(node) !== '') return priceText(node);
    const address = type === 'url' ? addressOf(node) : undefined;
    if (address !== undefined) return address;
    const text = ('name' in node && node.name === 'meta' ? attributeOf(node, 'content') : undefined) ?? textOf(node);
    // Any word would pass for a relative URL.
    return type === 'url' && !/:\/\/|^\//.test(text) ? (mediaOf(node) ?? '') : text;
  }

  get #isFeed(): boolean {
    return /[/+]xml$/.test(this.page.mime) && this.page.mime !== 'application/xhtml+xml';
  }

  /** A feed holds its HTML as escaped text, or as elements. */
  #markdownOfEntry(node: AnyNode): string {
    const { $ } = this.page;
    return this.#markdownOf((select(node, '> *').length > 0 ? $(node).html() : $(node).text()) ?? '');
  }

  #markdownOf(html: string): string {
    return markdownOf(parsePage(html, this.page.resolve('') ?? this.page.url)).markdown.trim();
  }

  #convert(text: string, { type, attr, part, jsonld }: Field, node: AnyNode | undefined): string | number | Unreadable {
    if (type === 'number' && attr === null && part === 'all' && node && joinsDigits(text, node)) {
      return { problem: 'its digits stand in several elements (select one of them)' };
    }
    // JSON-LD always has a decimal point, whatever the page's language, and other JSON mostly has.
    const locale = node ? this.locale : ((jsonld === null ? this.locale : null) ?? 'en');
    if (type === 'number') return parseNumber(text, locale);
    if (type === 'price') return parsePrice(text, attr === 'content' ? 'en' : locale);
    if (type === 'currency') return parseCurrency(text, this.locale);
    if (type === 'date') return parseDate(text, this.locale);
    if (type === 'markdown' && !node) return this.#markdownOf(text);
    if (type !== 'url' && !/^abs:/i.test(attr ?? '')) return text;
    return this.page.resolve(text) ?? { problem: 'the URL is malformed' };
  }

  #jsonLdOf(scope: AnyNode): JsonLd {
    let jsonLd = this.#jsonLd.get(scope);
    if (!jsonLd) {
      jsonLd = new JsonLd(scope);
      this.#jsonLd.set(scope, jsonLd);
      if (jsonLd.broken) report(this.page, 'JSON-LD is left out where it is not valid JSON');
    }
    return jsonLd;
  }
}
