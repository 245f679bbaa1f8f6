// What learning finds: the scraper's settings, without those that keep their default.

import type { AnyNode } from 'domhandler';
import type { Value } from '../collections.js';
import { FieldReader, type ReadPage } from '../FieldReader.js';
import type { Field, Fields, ScraperConfig } from '../settings.js';

export type FoundField = Partial<Field>;
export type FoundFields = Record<string, FoundField>;

export interface Plan {
  /** What the page is, in words. */
  kind: string;
  settings: Partial<Pick<ScraperConfig, 'item' | 'table' | 'json' | 'script' | 'follow' | 'locale' | 'next'>>;
  field: FoundFields;
  /** The link to an item's own page, which may add fields. */
  detail?: { select: string | null; field: FoundFields };
  /** The names of the examples that the page does not show. Where it is not set, an example counts as found if a field has its name. */
  unfound?: string[];
  /** How to choose the page's other lists. */
  choices?: string[];
}

/** Why there is no plan. */
export interface Refusal {
  refusal: string;
}

const DEFAULTS: Field = {
  select: null,
  jsonld: null,
  json: null,
  attr: null,
  regex: null,
  part: 'all',
  type: 'text',
  many: false,
  required: false,
};
const USUAL_ORDER = ['title', 'url', 'image', 'price', 'currency', 'sku', 'date', 'author'];

export function withDefaults(fields: FoundFields): Fields {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, { ...DEFAULTS, ...field }]));
}

export function withoutDefaults(field: FoundField): [key: string, value: unknown][] {
  return Object.entries(field).filter(([key, value]) => value !== undefined && value !== DEFAULTS[key as keyof Field]);
}

/** The usual fields first, and the long text last. */
export function inUsualOrder(fields: FoundFields): FoundFields {
  const rank = (name: string): number =>
    name === 'text' ? 100 : USUAL_ORDER.includes(name) ? USUAL_ORDER.indexOf(name) : 99;
  return Object.fromEntries(Object.entries(fields).sort(([a], [b]) => rank(a) - rank(b)));
}

export function unusedName(name: string, fields: object): string {
  let unused = name;
  for (let count = 2; unused in fields; count++) unused = `${name}_${count}`;
  return unused;
}

/** Reads a field as the crawl will, and keeps quiet about what cannot be read. */
export type ReadField = (scope: AnyNode, field: FoundField) => Value | null;

export function quietReader(page: ReadPage, locale: string | null): FieldReader {
  const quiet = {
    url: page.url,
    mime: page.mime,
    resolve: page.resolve,
    emit: (): void => undefined,
    get $(): ReadPage['$'] {
      return page.$;
    },
  };
  return new FieldReader(quiet, locale);
}

export function fieldReaderOf(page: ReadPage, locale: string | null): ReadField {
  const reader = quietReader(page, locale);
  return (scope, field) => reader.read(scope, withDefaults({ value: field })).value;
}
