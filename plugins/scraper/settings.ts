import type { ConfigSchema } from '../../src/index.js';

export interface Field {
  select: string | null;
  jsonld: string | null;
  attr: string | null;
  regex: string | null;
  type: 'text' | 'html' | 'number' | 'url';
  many: boolean;
  required: boolean;
}

export type Fields = Record<string, Field>;

export interface ScraperConfig {
  item: string | null;
  match: string | null;
  follow: string | null;
  locale: string | null;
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

const FIELDS: ConfigSchema = {
  '*': {
    select: { format: 'selector', default: null, doc: 'Where the value is, within the item. Left out: the item.' },
    jsonld: { format: String, default: null, doc: 'In place of select: a path such as Product.offers.price.' },
    attr: { format: String, default: null, doc: 'The attribute to read, in place of the text.' },
    regex: { format: 'regex', default: null, doc: 'Keeps the first group of the match, or else all of it.' },
    type: { format: ['text', 'html', 'number', 'url'], default: 'text', doc: 'What kind of value it is.' },
    many: { format: Boolean, default: false, doc: 'Gives a list of every value, in place of the first.' },
    required: { format: Boolean, default: false, doc: 'An item without it makes the run exit 1.' },
  },
};

export const SCHEMA: ConfigSchema = {
  item: { format: 'selector', default: null, doc: 'Each match is one record. Left out: each page is.' },
  match: { format: 'regex', default: null, doc: 'Only pages whose URL holds a match give records.' },
  follow: { format: 'selector', default: null, doc: 'When set, only these links are crawled.' },
  locale: { format: checkLocale, default: null, doc: 'Settles numbers such as 1,200.' },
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

function checkField(name: string, { select, jsonld, attr, type }: Field): void {
  if (name === '_url') throw new Error('the field name _url is taken: every record has it');
  if (jsonld === null) return;
  if (select !== null || attr !== null || type === 'html') {
    throw new Error(`the field ${name} reads JSON-LD, so it takes no select, no attr and no type html`);
  }
  if (!/^[^.\s]+(\.[^.\s]+)+$/.test(jsonld)) {
    throw new Error(`the field ${name} has jsonld=${jsonld}: write a type and a path, as in Product.offers.price`);
  }
}

export function validate(config: ScraperConfig): void {
  const fields = allFields(config);
  if (fields.length === 0) {
    throw new Error('no field is set. Name one, as in -D plugin.scraper.field.title.select=h1 (see docs/scraping.md)');
  }
  for (const [name, field] of fields) checkField(name, field);
  const detailNames = Object.keys(config.detail.field);
  const twice = detailNames.find((name) => Object.hasOwn(config.field, name));
  if (twice) throw new Error(`${twice} is both a field and a detail field. Rename one of them`);
  if ((config.detail.select === null) !== (detailNames.length === 0)) {
    throw new Error("detail.select (the link to an item's own page) and detail.field.* need each other");
  }
}
