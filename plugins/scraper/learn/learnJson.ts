// Finds the list in a JSON value, and its fields.

import type { Page } from '../../../src/index.js';
import { valuesAt } from '../jsonPath.js';
import { isExample, typed } from './examples.js';
import { fieldName } from './names.js';
import {
  type FoundField,
  type FoundFields,
  inUsualOrder,
  type Plan,
  quietReader,
  type Refusal,
  unusedName,
  withDefaults,
} from './plan.js';

export type Entry = Record<string, unknown>;

interface List {
  path: string;
  entries: Entry[];
  score: number;
}

const MOST_DEPTH = 12;
const MOST_ENTRIES = 50;
const MOST_FIELDS = 40;
const TIE = 0.85;
const PLAIN_KEY = /^[\p{L}@_$][\p{L}\d@_:-]*$/u;
export const SAFE_KEY = /^[^'"\\{}\n]+$/;
/** The names that APIs give to the usual fields, the likeliest first. */
export const USUAL: Record<string, [FoundField['type'], RegExp[]]> = {
  title: ['text', [/^title(_rendered)?$/, /^(headline|subject)$/, /^(product_|display_)?name$/]],
  url: ['url', [/^(html_url|web_url|permalink|canonical_url)$/, /^(product_)?(url|link|href|path)$/]],
  image: ['url', [/^(featured_|main_)?(image|img|thumbnail|photo|picture)s?(_0)?(_(url|src))?$/]],
  price: ['price', [/^(offers_|variants_0_)?(current_|sale_)?price(_(amount|value|current))?$/]],
  currency: ['currency', [/^(offers_)?(price_)?currency(_code)?$/]],
  sku: ['text', [/^(variants_0_)?sku$/]],
  date: ['date', [/^(date(_published)?|published(_at)?|pub_date)$/, /^(created(_at)?|date_created|timestamp)$/]],
  author: ['text', [/^(author|user|creator|by)(s_0)?(_(name|login|username))?$/]],
  text: ['text', [/^(text|body|content)(_(rendered|html|text))?$/, /^(description|summary|excerpt)$/]],
};
const NEXT = /^(.*_)?next(_(page|url|link|href|page_url|uri))?$/;
const CURSOR = /^(?:.*_)?(?:next_(cursor|page|page_token|token|offset)|(after|cursor))$/;

export const isEntry = (value: unknown): value is Entry =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const stepTo = (path: string, key: string): string =>
  PLAIN_KEY.test(key) ? (path === '$' ? key : `${path}.${key}`) : `${path}['${key}']`;

/** The paths to an entry's plain values. Of a list of objects, the first stands for all. */
function leavesOf(value: unknown, path: string = '$', depth: number = 0): string[] {
  if (Array.isArray(value))
    return isEntry(value[0]) ? leavesOf(value[0], `${path}[0]`, depth) : value.length > 0 ? [path] : [];
  if (!isEntry(value)) return value === null || value === '' ? [] : [path];
  return depth > 2
    ? []
    : Object.entries(value).flatMap(([key, inner]) =>
        SAFE_KEY.test(key) ? leavesOf(inner, stepTo(path, key), depth + 1) : [],
      );
}

export function listsIn(value: unknown, path: string, depth: number): List[] {
  if (typeof value !== 'object' || value === null || depth > MOST_DEPTH) return [];
  const members = Object.entries(value);
  const entries = members.map(([, inner]) => inner).filter(isEntry);
  const keysOf = (entry: Entry): string => Object.keys(entry).slice(0, 3).join();
  const isList =
    entries.length > 0 &&
    entries.length >= members.length * 0.8 &&
    (Array.isArray(value) || (entries.length > 2 && entries.every((entry) => keysOf(entry) === keysOf(entries[0]))));
  const inner = members
    .slice(0, isList ? (entries.length < 4 ? 3 : 0) : 200)
    .flatMap(([key, member]) =>
      SAFE_KEY.test(key)
        ? listsIn(member, Array.isArray(value) ? `${path}[${key}]` : stepTo(path, key), depth + 1)
        : [],
    );
  if (!isList) return inner;
  // GraphQL and JSON-LD wrap each entry.
  const wrapper = ['node', 'item'].find((key) => entries.every((entry) => isEntry(entry[key])));
  const own = wrapper ? entries.map((entry) => entry[wrapper] as Entry) : entries;
  const listPath = Array.isArray(value) ? path : `${path}.*`;
  const score = Math.min(leavesOf(own[0]).length, 12) * own.length ** 0.7;
  return [{ path: wrapper ? stepTo(listPath, wrapper) : listPath, entries: own, score }, ...inner];
}

export function fieldsOf(page: Page, all: Entry[], examples: Record<string, string>): FoundFields {
  const entries = all.slice(0, MOST_ENTRIES);
  const paths = [...new Set(entries.flatMap((entry) => leavesOf(entry)))].filter(
    (path) => !/^(@(type|context)|__typename|_links)/.test(path),
  );
  const valuesOf = (path: string): unknown[] =>
    entries.flatMap((entry) => valuesAt(entry, path)).filter((value) => value !== null && value !== '');
  const reader = quietReader(page, null);
  const read = (field: FoundField, from: Entry[] = entries): unknown[] =>
    from.map((entry) => reader.readJson(entry, withDefaults({ field })).field);
  const fields: FoundFields = {};
  for (const [name, [usualType, patterns]] of Object.entries(USUAL)) {
    for (const json of patterns.flatMap((pattern) => paths.filter((path) => pattern.test(fieldName(path))))) {
      const values = valuesOf(json);
      const isHtml = values.some((value) => /<\/(p|div|a|li|b|em|strong|h\d)>|<br|&#?\w+;/.test(String(value)));
      const type = usualType === 'text' && isHtml ? 'markdown' : usualType;
      const isFit = values.every((value) =>
        type === 'url' ? /^(https?:)?\//.test(String(value)) : typeof value === 'string' || /price|date|sku/.test(name),
      );
      if (
        !fields[name] &&
        isFit &&
        read({ json, type }).filter((value) => value !== null).length >= values.length * 0.8
      )
        fields[name] = { json, type };
    }
  }
  const taken = new Set(Object.values(fields).map(({ json }) => json));
  for (const json of paths.filter((path) => !taken.has(path)).slice(0, MOST_FIELDS))
    fields[unusedName(fieldName(json) || 'field', fields)] = { json };
  for (const [name, text] of Object.entries(examples)) {
    const [type, wanted] = typed(name, text, null);
    const json = paths.find((path) => read({ json: path, type }, all).some((value) => isExample(value, type, wanted)));
    if (json) fields[name] = { json, type };
    else delete fields[name];
  }
  return inUsualOrder(fields);
}

function nextOf(top: unknown): Plan['settings']['next'] {
  const paths = isEntry(top) ? leavesOf(top).filter((path) => !path.includes('[0]')) : [];
  const link = paths.find((path) => NEXT.test(fieldName(path)) && /[/?]/.test(String(valuesAt(top, path)[0])));
  if (link) return { json: link, param: null };
  for (const json of paths) {
    const [, param, plain] = CURSOR.exec(fieldName(json)) ?? [];
    if (param ?? plain) return { json, param: plain ?? (/PageToken$/.test(json) ? 'pageToken' : param) };
  }
  return undefined;
}

export function learnJson(
  page: Page,
  top: unknown,
  examples: Record<string, string>,
  given: string | null,
): Plan | Refusal {
  const lists = listsIn(top, '$', 0).sort((a, b) => b.score - a.score);
  const own = isEntry(top) ? Object.keys(top).filter((key) => typeof top[key] !== 'object') : [];
  // An object with a title of its own is one thing, whatever lists it holds. A feed has a title too.
  const isOne =
    isEntry(top) &&
    (lists.length === 0
      ? !Object.values(top).some((value) => Array.isArray(value) && value.length === 0)
      : own.some((key) => /^(id|sku|price)$/.test(key)) && own.some((key) => /^(title|name)$/.test(key)));
  const best =
    given !== null
      ? { path: given, entries: valuesAt(top, given).flat().filter(isEntry), score: 0 }
      : isOne
        ? { path: '$', entries: [top as Entry], score: 0 }
        : lists[0];
  const field = best ? fieldsOf(page, best.entries, examples) : {};
  if (Object.keys(field).length === 0) return { refusal: `${page.url} holds no list of objects.` };
  const rivals = lists.filter(({ score }) => best.score > 0 && score >= best.score * TIE);
  if (rivals.length > 1) {
    const choices = rivals.map(
      ({ path, entries }) => `\n  -D 'plugin.scraper.json=${path}'  (${entries.length} items)`,
    );
    return {
      refusal: `${page.url} has ${rivals.length} lists that are equally likely. Choose one:${choices.join('')}`,
    };
  }
  return { kind: 'JSON', settings: { json: best.path, next: isOne ? undefined : nextOf(top) }, field };
}
