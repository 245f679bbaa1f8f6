// Finds a field from a value that the user has seen on the page.

import { select } from '../../../src/index.js';
import { parseDate } from '../date.js';
import { rawTextOf } from '../embeddedJson.js';
import { holdsMoney, parsePrice } from '../price.js';
import type { Group } from './groups.js';
import { Items } from './Items.js';
import { quotedPattern } from './names.js';
import { type Box, isShort, type Outline } from './Outline.js';
import type { PageFields } from './pageFields.js';
import type { FoundField, ReadField } from './plan.js';
import { selectorForFirst } from './selectors.js';
import { shareOf } from './statistics.js';

const NUMBER = /^-?\d+([.,]\d+)*$/;
const LONGEST_CONTEXT = 20;

export const plain = (text: unknown): string =>
  String(text).normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();

/** The type that the example's name and text call for, and the example as such a value. */
export function typed(name: string, example: string, locale: string | null): [FoundField['type'], unknown] {
  const text = example.trim();
  const price = parsePrice(text, locale ?? 'en');
  if (typeof price === 'number' && (/price/.test(name) || (holdsMoney(text) && text.length < 16)))
    return ['price', price];
  if (
    typeof price === 'number' &&
    NUMBER.test(text) &&
    !/^0\d|\d{10}/.test(text) &&
    !/(^|_)(sku|id|code|zip|phone|version)$/.test(name)
  )
    return ['number', price];
  const date = text.length < 35 && parseDate(text, locale);
  if (typeof date === 'string' && /\D/.test(text)) return ['date', date];
  return [/^(https?:\/)?\/\S+$/.test(text) || name === 'url' || name === 'image' ? 'url' : 'text', text];
}

export function isExample(value: unknown, type: FoundField['type'], wanted: unknown): boolean {
  if (value === null) return false;
  if (type === 'date') return String(value).startsWith(String(wanted));
  return type === 'url' ? String(value).endsWith(String(wanted)) : plain(value) === plain(wanted);
}

/** Patterns that cut the example out of a longer text, by the words around it. The most exact comes first. */
function patternsFor(text: string, example: string): string[] {
  const found = new RegExp(
    `(?<![\\p{L}\\d])${quotedPattern(example.trim()).replace(/\s+/g, '\\s')}(?![\\d])`,
    'iu',
  ).exec(text);
  if (!found) return [];
  const general = (part: string): string => quotedPattern(part).replace(/\d+/g, '\\d+').replaceAll(' ', '\\s');
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + found[0].length)];
  const starts =
    before === ''
      ? ['^']
      : [/\S*\s?$/, /[^\p{L}\d]*$/u].map((edge) => general(edge.exec(before.slice(-LONGEST_CONTEXT))?.[0] ?? ''));
  const ends =
    after === ''
      ? ['$']
      : [/^\s?\S*/, /^[^\p{L}\d]*/u].map((edge) => general(edge.exec(after.slice(0, LONGEST_CONTEXT))?.[0] ?? ''));
  const values = NUMBER.test(example.trim()) ? ['(-?\\d+(?:[.,]\\d+)*)'] : ['(.+?)', '([^\\s,;]+)'];
  const patterns = starts.flatMap((start) => ends.flatMap((end) => values.map((value) => start + value + end)));
  return [...patterns, ...starts.map((start) => start + values.at(-1)), ...ends.map((end) => values.at(-1) + end)];
}

class Example {
  readonly #type: FoundField['type'];
  readonly #wanted: unknown;

  constructor(
    private readonly outline: Outline,
    private readonly read: ReadField,
    name: string,
    private readonly text: string,
    locale: string | null,
  ) {
    [this.#type, this.#wanted] = typed(name, text, locale);
  }

  /** The ways to read the example from the box: its text, a part of that, or an attribute. */
  waysAt(box: Box): FoundField[] {
    const { element } = box;
    const type = this.#type;
    const text = box.text > 0 && isShort(box, this.text.length + 300) ? this.outline.textOf(box) : '';
    const attributes = Object.keys(element.attribs).filter((name) =>
      plain(element.attribs[name]).includes(plain(this.text)),
    );
    const ways: FoundField[] = [
      ...(text || type === 'url' ? [{}, { part: 'own' as const }] : []),
      ...patternsFor(text, this.text).map((regex) => ({ regex })),
      ...(element.next?.type === 'text' && plain(element.next.data).includes(plain(this.text))
        ? [{ part: 'after' as const }]
        : []),
      ...attributes.flatMap((attr) => [
        { attr },
        ...patternsFor(element.attribs[attr], this.text).map((regex) => ({ attr, regex })),
      ]),
    ];
    const exact = ways.map((way) => ({ ...way, type })).filter((way) => this.isGivenBy(element, way));
    // The start of a long text stands for all of it.
    const isStart =
      type === 'text' &&
      this.text.length >= 12 &&
      box.text < 5000 &&
      box.ownText > 0 &&
      plain(this.outline.textOf(box)).includes(plain(this.text));
    return isStart ? [...exact, { type }] : exact;
  }

  isGivenBy(scope: Parameters<ReadField>[0], field: FoundField): boolean {
    return isExample(this.read(scope, field), field.type, this.#wanted);
  }

  get type(): FoundField['type'] {
    return this.#type;
  }
}

const costOf = ({ regex, attr, part }: FoundField): number => (regex ? 0.6 : 1) * (attr ? 0.8 : 1) * (part ? 0.9 : 1);

/** The index of the first item that shows the example, or -1. */
export function itemWith(
  outline: Outline,
  { items }: Group,
  read: ReadField,
  name: string,
  text: string,
  locale: string | null,
): number {
  const example = new Example(outline, read, name, text, locale);
  return items.findIndex((parts) =>
    parts.some((part) => outline.inside(part).some((box) => example.waysAt(box).length > 0)),
  );
}

/** The field of a list's items. `known` are the fields that were found without the example. */
export function exampleInItems(
  outline: Outline,
  group: Group,
  read: ReadField,
  name: string,
  text: string,
  locale: string | null,
  known: FoundField[],
): FoundField | undefined {
  const example = new Example(outline, read, name, text, locale);
  const at = itemWith(outline, group, read, name, text, locale);
  if (at < 0) return undefined;
  const same = known.find(
    (field) => (field.type ?? 'text') === example.type && example.isGivenBy(group.items[at][0].element, field),
  );
  if (same) return same;
  const start = Math.max(0, at - 15);
  const items = new Items(
    outline,
    { ...group, items: group.items.slice(start, start + 30), links: group.links.slice(start, start + 30) },
    read,
    1,
  );
  let best: [FoundField | undefined, number] = [undefined, 0];
  for (const column of items.columns) {
    const cell = column.cells[at - start];
    for (const way of cell ? example.waysAt(cell) : []) {
      const values = items.values(column, way);
      // Where few items have the value, a selector that finds something in each has found other things.
      const isAlike = shareOf(column.found, (box) => box.names[0].selector === cell?.names[0].selector);
      const score =
        ((column.fill * shareOf(values, (value) => value !== null)) ** 0.5 *
          isAlike ** 2 *
          costOf(way) *
          (new Set(values).size > 1 ? 1 : 0.9)) /
        (1 + column.options[0].cost / 20) /
        (1 + (cell?.text ?? 0) / 50);
      if (score <= best[1]) continue;
      items.take(name, column, way);
      best = [items.fields[name], score];
    }
  }
  return best[0];
}

/** The field of a page that is about one thing. */
export function exampleInPage(
  page: PageFields,
  name: string,
  text: string,
  locale: string | null,
  known: FoundField[],
): FoundField | undefined {
  const { outline, read } = page;
  const example = new Example(outline, read, name, text, locale);
  const { type } = example;
  const metas = select(outline.root, 'meta[content]').flatMap(({ attribs }) =>
    ['property', 'name', 'itemprop']
      .filter((key) => /^[\w:.-]+$/.test(attribs[key] ?? ''))
      .map((key) => ({ select: `meta[${key}=${attribs[key]}]` })),
  );
  const gives = (field: FoundField): boolean => example.isGivenBy(outline.root, field);
  const named = [...known, ...page.labelled.map(({ field }) => field)].map((field) => ({ ...field, type })).find(gives);
  if (named) return named;
  const places = outline.boxes.flatMap((box) =>
    example
      .waysAt(box)
      .slice(0, 1)
      .map((way) => ({ box, way })),
  );
  const score = ({ box, way }: (typeof places)[number]): number =>
    (costOf(way) * (page.isOwn(box) ? 1 : 0.2)) /
    (1 + page.distanceTo(box) / 5000) /
    (1 + box.text / 200) /
    (1 + box.names[0].cost / 20);
  const [best] = places.sort((a, b) => score(b) - score(a));
  if (best) return { select: selectorForFirst(outline, best.box), ...best.way };
  const member = new RegExp(`"(\\w{1,40})"\\s?:\\s?"?${quotedPattern(text.trim())}`);
  const inScripts = select(outline.root, 'script')
    .flatMap((script) => member.exec(rawTextOf(script))?.[1] ?? [])
    .flatMap((key) => [
      ...page.declared(key, `offers.${key}`),
      { select: `script:containsData(${key})`, regex: `"${key}"\\s?:\\s?"?((?<=")[^"]+|[\\d.]+)` },
    ]);
  return [...metas, ...inScripts].map((field) => ({ ...field, type })).find(gives);
}
