import type { ConfigSchema } from '../../src/index.js';
import { stepsOf } from './jsonPath.js';

/** The selector that matches nothing. As `follow`, which is what a dry run sets, it also stops the paging of JSON. */
export const NO_PAGING = ':not(*)';

const HTML_TYPES = ['text/html', 'application/xhtml+xml'];
const FEED_TYPES = [
  'application/rss+xml',
  'application/atom+xml',
  'application/rdf+xml',
  'application/xml',
  'text/xml',
];
const TYPES = ['text', 'html', 'markdown', 'number', 'price', 'currency', 'date', 'url'] as const;

export interface Field {
  select: string | null;
  jsonld: string | null;
  json: string | null;
  attr: string | null;
  regex: string | null;
  part: 'all' | 'own' | 'after' | 'above';
  type: (typeof TYPES)[number];
  many: boolean;
  required: boolean;
}

export type Fields = Record<string, Field>;

export interface ScraperConfig {
  item: string | null;
  table: string | null;
  json: string | null;
  script: string | null;
  next: { json: string | null; param: string | null };
  match: string | null;
  follow: string | null;
  locale: string | null;
  expect: string[];
  key: string[];
  example: Record<string, string>;
  field: Fields;
  detail: { select: string | null; field: Fields };
}

function checkLocale(tag: string | null): void {
  if (tag === null) return;
  const wellFormed = /^[a-z]{2,3}(-[a-z\d]{2,8})*$/i.test(tag);
  if (!wellFormed || Intl.NumberFormat.supportedLocalesOf(tag).length === 0) {
    throw new Error('must be a language tag such as en-US or de');
  }
}

function checkPath(path: string | null): void {
  if (path !== null) stepsOf(path);
}

const FIELDS: ConfigSchema = {
  '*': {
    select: { format: 'selector', default: null, doc: 'Where the value is, within the item. Left out: the item.' },
    jsonld: { format: String, default: null, doc: 'In place of select: a path such as Product.offers.price.' },
    json: {
      format: checkPath,
      default: null,
      doc: 'A path within an item of a JSON answer, or within the JSON that select finds.',
    },
    attr: { format: String, default: null, doc: 'The attribute to read, in place of the text.' },
    regex: { format: 'regex', default: null, doc: 'Keeps the first group of the match, or else all of it.' },
    part: {
      format: ['all', 'own', 'after', 'above'],
      default: 'all',
      doc: "Which text: all of the element's, its own, that after it, or that of a match above the item.",
    },
    type: { format: [...TYPES], default: 'text', doc: 'What kind of value it is.' },
    many: { format: Boolean, default: false, doc: 'Gives a list of every value, in place of the first.' },
    required: { format: Boolean, default: false, doc: 'An item without it makes the run exit 1.' },
  },
};

export const SCHEMA: ConfigSchema = {
  item: { format: 'selector', default: null, doc: 'Each match is one record. Left out: each page is.' },
  table: { format: 'selector', default: null, doc: 'Each row of these tables is one record.' },
  script: {
    format: 'selector',
    default: null,
    doc: 'With json: the element of a page that holds the JSON.',
    types: HTML_TYPES,
  },
  json: {
    format: checkPath,
    default: null,
    doc: 'A path to the items of a JSON answer. $ is its top.',
    types: ['application/json', '*/*'],
  },
  next: {
    json: { format: checkPath, default: null, doc: 'A path to the next URL or the cursor. Left out: the Link header.' },
    param: { format: String, default: null, doc: 'The parameter that takes the cursor.' },
  },
  match: { format: 'regex', default: null, doc: 'Only pages whose URL holds a match give records.' },
  follow: { format: 'selector', default: null, doc: 'When set, only these links are crawled.' },
  locale: { format: checkLocale, default: null, doc: 'Settles numbers such as 1,200.' },
  expect: { format: 'list', default: [], doc: 'The run fails if no item has one of these fields.' },
  key: { format: 'list', default: [], doc: 'The fields that tell an item from run to run. Left out: they are found.' },
  example: {
    '*': { format: String, default: null, doc: 'A value that stands on the first page: find this field too.' },
  },
  field: FIELDS,
  detail: {
    select: { format: 'selector', default: null, doc: "The link to an item's own page, within the item." },
    field: FIELDS,
  },
};

/** The list's fields, then the detail page's: the order of the columns. */
export function allFields({ field, detail }: ScraperConfig): [name: string, field: Field][] {
  return [...Object.entries(field), ...Object.entries(detail.field)];
}

/** Whether the settings leave the fields to be found. Found settings have `expect`. */
export function learns(config: ScraperConfig): boolean {
  const { expect, example, table, json } = config;
  const saysNothing = allFields(config).length === 0 && table === null && json === null;
  return expect.length === 0 && (saysNothing || Object.keys(example).length > 0);
}

/** Feeds are read only where `item` names their entries. */
export function typesFor(config: ScraperConfig): string[] {
  if (learns(config)) return ['*/*'];
  return /(^|[\s>,])(item|entry)\b/.test(config.item ?? '') ? [...HTML_TYPES, ...FEED_TYPES] : HTML_TYPES;
}

function checkField(name: string, { select, jsonld, attr, type }: Field): void {
  if (name === '_url') throw new Error('the field name _url is taken: every record has it');
  if (type === 'markdown' && attr !== null)
    throw new Error(`the field ${name} has type markdown, which converts an element and takes no attr`);
  if (jsonld === null) return;
  if (select !== null || attr !== null || type === 'html') {
    throw new Error(`the field ${name} reads JSON-LD, so it takes no select, no attr and no type html`);
  }
  if (!/^[^.\s]+(\.[^.\s]+)+$/.test(jsonld)) {
    throw new Error(`the field ${name} has jsonld=${jsonld}: write a type and a path, as in Product.offers.price`);
  }
}

function checkJson(config: ScraperConfig): void {
  const { json, next, detail } = config;
  if (next.param !== null && next.json === null) throw new Error('next.param needs next.json, the path to the cursor');
  const [withPath] = allFields(config).find(([, field]) => field.json !== null && field.select === null) ?? [];
  const key =
    withPath !== undefined ? `field.${withPath}.json` : next.json !== null ? 'next.json' : config.script && 'script';
  if (json === null && key !== null) {
    throw new Error(`${key} needs json, the path to the items. Write json=$ for the top of the answer`);
  }
  if (json === null) return;
  if (detail.select !== null) throw new Error('detail.select finds a link in HTML, so it does not go with json');
  for (const [name, { json: path, select, jsonld, attr, type }] of Object.entries(config.field)) {
    if (select !== null || jsonld !== null || attr !== null || type === 'html') {
      throw new Error(
        `the field ${name} reads JSON, so it takes field.${name}.json and no select, jsonld, attr or type html`,
      );
    }
    stepsOf(path ?? name);
  }
}

export function validate(config: ScraperConfig): void {
  const sources = (['item', 'table', 'json'] as const).filter((key) => config[key]);
  if (sources.length > 1) throw new Error(`${sources.join(' and ')} each say what a record is. Keep one of them`);
  checkJson(config);
  const fields = allFields(config);
  const unknown = config.expect.find((name) => !fields.some(([other]) => other === name));
  if (unknown !== undefined && config.table === null && config.json === null) {
    throw new Error(`expect names ${unknown}, which is no field`);
  }
  const stray = config.key.find((name) => name !== '_url' && !fields.some(([other]) => other === name));
  if (stray !== undefined && config.table === null && config.json === null && !learns(config)) {
    throw new Error(`key names ${stray}, which is no field`);
  }
  if (config.table !== null && learns(config))
    throw new Error('a table has a field for each column, so it takes no example');
  for (const [name, text] of Object.entries(config.example)) {
    if (name === '_url' || !text?.trim())
      throw new Error(`the example ${name} needs ${name === '_url' ? 'another name' : 'a text'}`);
  }
  for (const [name, field] of fields) checkField(name, field);
  const detailNames = Object.keys(config.detail.field);
  const twice = detailNames.find((name) => Object.hasOwn(config.field, name));
  if (twice) throw new Error(`${twice} is both a field and a detail field. Rename one of them`);
  if (config.detail.select === null ? detailNames.length > 0 : detailNames.length === 0 && !learns(config)) {
    throw new Error("detail.select (the link to an item's own page) and detail.field.* need each other");
  }
}
