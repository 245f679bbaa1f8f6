// The fields of a list's items that have no usual name. They are named by a label, or else by a class.
import type { Column } from './columns.js';
import { mean, shareOf } from './groups.js';
import { type Items, variety } from './Items.js';
import { labelledIn, nameForLabel } from './labels.js';
import { fieldName, writtenPart } from './names.js';
import { around, type Box, holds } from './Outline.js';
import { type FoundField, unusedName } from './plan.js';

const MOST_FIELDS = 20;
const MOST_LABELS = 20;
const SAYS_NOTHING =
  /^(product|item|card|entry|post|list|listing|result|wp|block|js|c|field|views|value|text|link|links|label|wrapper|wrap|inner|container|content|info|meta|col|cell|row|span|a|muted|small|secondary|primary)$/;
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,8})(\.\d{1,2})?$/;

/** The type that all of a field's values have. */
export function typeFor(name: string, texts: string[], readAs: (type: FoundField['type']) => unknown[]): FoundField {
  const fits = (type: FoundField['type']): boolean =>
    readAs(type).filter((value) => value !== null).length >= texts.length * 0.8;
  if (name === 'price' && fits('price')) return { type: 'price' };
  if (
    name !== 'sku' &&
    texts.every((text) => PLAIN_NUMBER.test(text)) &&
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
    const isInText = ['title', 'text'].some((other) =>
      items.taken.get(other)?.found.some((cell) => holds(cell, alike[0].box)),
    );
    if (alike.length < Math.min(2, items.items.length) || isInText) continue;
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
    const { itemprop, class: classes = '' } = element.attribs;
    const label = element.attribs['data-label'] ?? itemprop;
    if (label) return nameForLabel(label);
    const best =
      names.find(({ selector, cost }) => cost < 3 && /[.=]/.test(selector) && !selector.includes('id^='))?.selector ??
      '';
    const name = /[.=]([\w-]+)\]?$/.exec(best)?.[1] ?? '';
    const words = fieldName(classes.includes(name) ? (name.split(/__(?=.)/).at(-1) as string) : writtenPart(name))
      .split('_')
      .filter((word) => word && !SAYS_NOTHING.test(word));
    if (words.length > 0) return nameForLabel(words.slice(-2).join(' '));
  }
  return undefined;
}

export function findOtherFields(items: Items): void {
  const { outline, fields } = items;
  const labelled = addLabelled(items);
  const leaves = items.columns.filter(
    ({ found, fill }) =>
      fill >= 0.25 && shareOf(found, (box) => box.ownText > 0 && !box.isHidden && box.text < 200) > 0.8,
  );
  const place = ({ cells }: Column): number =>
    mean(cells.flatMap((cell, index) => (cell ? [cell.index - items.items[index][0].index] : [])));
  const chosen: [string, Column][] = [];
  for (const column of leaves.sort(
    (a, b) => Number(a.options[0].cost > 4) - Number(b.options[0].cost > 4) || b.fill - a.fill,
  )) {
    const texts = items.texts(column).filter(Boolean);
    const isControl = column.found.some((cell) =>
      around(cell, 3).some(
        ({ tag, hints }) =>
          /^(button|label)$/.test(tag) || /\b(btn|button|sr only|screen reader|visually hidden|more)\b/.test(hints),
      ),
    );
    const named = nameByClass(items, column);
    const isSteady =
      new Set(texts).size === 1 &&
      (!named || (column.fill > 0.9 && !/stock|availab|status|location|brand|category/.test(named)));
    if (
      isControl ||
      isSteady ||
      !items.isFree(column) ||
      column.found.some((cell) => labelled.some((box) => holds(box, cell)))
    )
      continue;
    if (
      (!named && (column.fill < 0.8 || variety(texts) < 0.1)) ||
      Object.keys(fields).length >= MOST_FIELDS ||
      !texts.some((text) => /[\p{L}\p{N}]/u.test(text))
    )
      continue;
    const name = unusedName(named ?? 'field', fields);
    items.take(
      name,
      column,
      typeFor(name, texts, (type) => items.values(column, { type })),
    );
    const { select } = fields[name];
    const repeats = (item: Box): boolean =>
      outline.select(select as string, item).filter((box, _, [first]) => box.path === first.path).length > 1;
    if (
      select &&
      column.found.every(({ tag }) => /^(a|li|span)$/.test(tag)) &&
      column.options[0].cost < 6 &&
      named &&
      items.items.some(([item]) => repeats(item))
    )
      fields[name].many = true;
    chosen.push([name, column]);
  }
  for (const [name] of chosen.sort(([, a], [, b]) => place(a) - place(b))) {
    const field = fields[name];
    delete fields[name];
    fields[name] = field;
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
