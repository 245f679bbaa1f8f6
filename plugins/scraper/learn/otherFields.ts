// The fields of a list's items that have no usual name. They are named by a label, or else by a class.

import { holdsMoney } from '../price.js';
import type { Column } from './columns.js';
import type { Items } from './Items.js';
import { labelledIn, nameForLabel } from './labels.js';
import { BARE_TAG, fieldName } from './names.js';
import { around, type Box, holds } from './Outline.js';
import { type FoundField, unusedName } from './plan.js';
import { shareOf, variety } from './statistics.js';

const MOST_FIELDS = 20;
const MOST_LABELS = 20;
const SAYS_NOTHING =
  /^(product|item|card|entry|post|list|listing|result|wp|block|js|c|field|views|value|text|link|links|label|wrapper|wrap|inner|container|content|info|meta|col|cell|row|span|a|muted|small|secondary|primary)$/;
const CONTROL = /\b(btn|button|sr only|screen reader|visually hidden|more|cart|basket|wishlist)\b/;
/** What all items of one page may have in common, and those of the next may not. */
const MAY_BE_ALIKE = /stock|availab|status|location|brand|category|tags/;
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,8})(\.\d{1,2})?$/;

const GROUPED_NUMBER = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

/** The type that all of a field's values have. */
export function typeFor(name: string, texts: string[], readAs: (type: FoundField['type']) => unknown[]): FoundField {
  const fits = (type: FoundField['type']): boolean =>
    readAs(type).filter((value) => value !== null).length >= texts.length * 0.8;
  if (name === 'price' && fits('price')) return { type: 'price' };
  if (
    name !== 'sku' &&
    texts.every((text) => PLAIN_NUMBER.test(text) || GROUPED_NUMBER.test(text)) &&
    (texts.every((text) => PLAIN_NUMBER.test(text)) || !readAs('number').includes(null)) &&
    !/(^|_)(id|code|zip|version|phone|no|nr)$/.test(name)
  )
    return { type: 'number' };
  return texts.every((text) => text.length < 35 && /\D/.test(text)) && fits('date') ? { type: 'date' } : {};
}

function addLabelled(items: Items): Box[] {
  const { outline, fields } = items;
  const pairs = items.items
    .slice(0, 8)
    .flatMap(([item]) => labelledIn(outline, outline.inside(item), item, MOST_LABELS));
  const used: Box[] = [];
  for (const label of new Set(pairs.map((pair) => pair.label))) {
    const alike = pairs.filter((pair) => pair.label === label);
    const [{ field }] = alike;
    const name = nameForLabel(label);
    const isInText = ['title', 'text', 'price'].some((other) =>
      items.taken
        .get(other)
        ?.found.some((cell) => holds(cell, alike[0].box) && (other !== 'price' || holdsMoney(alike[0].value))),
    );
    if (
      alike.length < Math.min(2, items.items.length) ||
      isInText ||
      alike.every(({ box, labelBox }) => box === labelBox && box.linkText > 0)
    )
      continue;
    used.push(...alike.flatMap(({ box, labelBox }) => [box, labelBox]));
    const isTaken = [...items.taken].some(
      ([other, { found }]) =>
        other !== 'url' && found.some((cell) => holds(alike[0].box, cell) && cell.text * 2 > alike[0].value.length),
    );
    if (name in fields || isTaken) continue;
    const read = (type: FoundField['type']): unknown[] =>
      items.items.map(([{ element }]) => items.read(element, { ...field, type }));
    const texts = read('text').filter((text) => text !== null) as string[];
    if (texts.length > 0) fields[name] = { ...field, ...typeFor(name, texts, read) };
  }
  return used;
}

function nameByClass(items: Items, { found: [cell] }: Column): string | undefined {
  for (const { element, names } of around(cell, 2).filter((box) => !items.items.some(([item]) => item === box))) {
    const { itemprop } = element.attribs;
    const label = element.attribs['data-label'] ?? itemprop;
    if (label) return nameForLabel(label);
    const best =
      names.find(({ selector, cost }) => cost < 3 && /[.=]/.test(selector) && !selector.includes('id^='))?.selector ??
      '';
    const name = /[.=]([\w-]+)\]?$/.exec(best)?.[1] ?? '';
    const words = fieldName(name.replace(/^[A-Z][a-zA-Z]+_(?=[a-z])|^.*?__(?=.)/, ''))
      .split('_')
      .filter((word) => word && !SAYS_NOTHING.test(word));
    if (words.length > 0)
      return nameForLabel(words.slice(-2).join(' ').replace(/^cat$/, 'category').replace(/^tag$/, 'tags'));
  }
  return undefined;
}

/** Whether a column tells something of each item, unlike a button or the words around links. */
function isData(items: Items, column: Column, name: string | undefined): boolean {
  const { found, fill } = column;
  const texts = items.texts(column).filter((text) => /[\p{L}\p{N}]/u.test(text));
  const isControl = found.some((cell) =>
    around(cell, 3).some(({ tag, hints }) => /^(button|label)$/.test(tag) || CONTROL.test(hints)),
  );
  const framesLinks = found.every(({ tag, linkText, ownText }) => tag !== 'a' && linkText > 0 && ownText < 25);
  if (texts.length === 0 || isControl || framesLinks) return false;
  if (name === undefined) return fill >= 0.8 && new Set(texts).size > 1 && variety(texts) >= 0.1;
  return new Set(texts).size > 1 || fill <= 0.9 || MAY_BE_ALIKE.test(name);
}

/** Whether some item has several of the column's kind, as it has tags. */
function repeats({ outline, items }: Items, { found, options }: Column, query: string): boolean {
  const isSeveral = ([item]: Box[]): boolean =>
    outline.select(query, item).filter((box, _, [first]) => box.path === first.path).length > 1;
  return found.every(({ tag }) => /^(a|li|span)$/.test(tag)) && options[0].cost < 6 && items.some(isSeveral);
}

export function findOtherFields(items: Items): void {
  const { fields } = items;
  const labelled = addLabelled(items);
  const isLeaf = (box: Box): boolean => box.ownText > 0 && !box.isHidden && box.text < 200;
  const isUnnamed = ({ options }: Column): number => Number(options[0].cost > BARE_TAG);
  const leaves = items.columns
    .filter(
      ({ found, fill }) =>
        fill >= 0.25 && shareOf(found, isLeaf) > 0.8 && !found.some((cell) => labelled.some((box) => holds(box, cell))),
    )
    .sort((a, b) => isUnnamed(a) - isUnnamed(b) || b.fill - a.fill);
  const listed = new Set<Box>();
  for (const column of leaves) {
    if (listed.has(column.found[0])) continue;
    const named = nameByClass(items, column);
    if (Object.keys(fields).length >= MOST_FIELDS || !items.isFree(column) || !isData(items, column, named)) continue;
    const name = unusedName(named ?? 'field', fields);
    items.take(
      name,
      column,
      typeFor(name, items.texts(column).filter(Boolean), (type) => items.values(column, { type })),
    );
    const { select } = fields[name];
    if (!select || !named || !repeats(items, column, select)) continue;
    fields[name].many = true;
    for (const [item] of items.items) for (const box of items.outline.select(select, item)) listed.add(box);
  }
}

/** A listing in `<pre>` has each file's date and size as plain text after its link. */
export function findFieldsAfter(items: Items): void {
  const after = (field: FoundField): FoundField => ({ part: 'after', ...field });
  const fits = (field: FoundField): boolean =>
    shareOf(items.items, ([{ element }]) => items.read(element, field) !== null) > 0.5;
  const [date, size] = [after({ type: 'date' }), after({ regex: '\\d:\\d\\d\\S* (\\d\\S*)' })];
  if (items.items[0][0].tag !== 'a' || items.fields.date || !fits(date)) return;
  items.fields.date = date;
  if (fits(size)) items.fields.size = size;
}
