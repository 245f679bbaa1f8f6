// Values that stand beside a label, as in `<dt>Weight</dt><dd>2 kg</dd>` or `Weight: 2 kg`.
import { select } from '../../../src/index.js';
import { partOf } from '../FieldReader.js';
import { fieldName, quotedPattern } from './names.js';
import { type Box, isShort, type Outline } from './Outline.js';
import type { FoundField } from './plan.js';
import { tagOf } from './selectors.js';

export interface Labelled {
  label: string;
  value: string;
  /** What holds the value, and what holds the label. */
  box: Box;
  labelBox: Box;
  field: FoundField;
}

/** A selector costs a search of the scope, so only the pairs that are kept get one. */
type Pair = Omit<Labelled, 'field'> & { field: () => FoundField };

const LONGEST_LABEL = 40;
const LONGEST_VALUE = 200;
const IN_ONE_TEXT = /^(\p{L}[\p{L}\p{M} .#/()°º'’-]{1,38}?) ?(?:: |：| #)\s*(\S.*)$/u;
/** What a label means, in the languages that most shops and forums are written in. */
const USUAL_NAMES: [name: string, label: RegExp][] = [
  [
    'sku',
    /^(sku|asin|(\w+_)?(item|article|art|product|part|catalog(ue)?|stock|listing|ad|post|posting)_(no|nr|number|code|id|ref)|item|ref|réf|référence|reference|referencia|referência|art(ikel)?_?(nr|nummer)|(bestell|produkt|anzeigen)_?(nr|nummer|id)|c[oó]d(e|igo|ice)?(_\p{L}+){0,2}|k[oó]d(_\p{L}+)?|артикул|код(_товара)?|varenummer|商品番号|品番|货号)$/u,
  ],
  ['price', /^(price|preis|prix|precio|prezzo|preço|prijs|pris|cena|цена|価格|价格)$/],
  ['author', /^(author|by|posted_by|autor|autore|auteur|автор|作者|著者)$/],
  ['date', /^(date|published|posted|datum|fecha|data|дата|日付|日期)$/],
];

export function nameForLabel(label: string): string {
  const name = label === '#' ? 'number' : fieldName(label);
  return USUAL_NAMES.find(([, pattern]) => pattern.test(name))?.[0] ?? name;
}

/** `contains` reads better, and serves where no other element of the kind holds the words. */
function selectorOf(outline: Outline, box: Box, scope: Box, label: string, tail: string): string {
  const { selector } = box.names.find(({ selector }) => !selector.startsWith('#')) ?? box.names[0];
  const test = box.ownText === box.text ? 'Own' : '';
  const plain = `${selector}:contains${test}(${label})`;
  if (
    /^[\p{L}\p{N} .-]+$/u.test(label) &&
    select(scope.element, plain).length === 1 &&
    outline.select(plain, scope)[0] === box
  )
    return plain;
  return `${selector}:matches${test}(^\\s*${quotedPattern(label).replaceAll(' ', '\\s+').replace(/['"]/g, '.')}${tail})`;
}

function pairAt(outline: Outline, box: Box, scope: Box): Pair | undefined {
  const text = outline
    .textOf(box)
    .replace(/[\u200e\u200f]/g, '')
    .trim();
  const { next } = box;
  const isCell = /^t[hd]$/.test(box.tag) && box.parent?.children.length === 2 && next?.tag === 'td';
  const isNamedSo =
    /\b(label|key|term)\b/.test(box.hints) &&
    box.parent?.children.length === 2 &&
    /\b(value|items?|data|content|text)\b/.test(next?.hints ?? '');
  const label = text.replace(/ ?[:：#]$/, '');
  const after = partOf(box.element, 'after');
  const isLabel = label !== text || box.tag === 'dt' || isCell || isNamedSo || /^[:：]/.test(after);
  if (isLabel && label.length <= LONGEST_LABEL && /^\p{L}[^:]*$/u.test(label) && box.linkText === 0) {
    const own = (): string => selectorOf(outline, box, scope, label, '\\W*$');
    const value = after.replace(/^[:：] ?/, '');
    if (value)
      return {
        label,
        value,
        box: box.parent as Box,
        labelBox: box,
        field: () => ({ select: own(), part: 'after', ...(value !== after && { regex: '^[:：]\\s*(.+)' }) }),
      };
    if (next && next.text > 0 && next.controls === 0)
      return {
        label,
        value: outline.textOf(next),
        box: next,
        labelBox: box,
        field: () => ({ select: `${own()} + ${tagOf(next)}` }),
      };
  }
  const [, inline, value] =
    (box.ownText > 0 &&
      box.element.children.find((node) => node.type !== 'text' || node.data.trim())?.type === 'text' &&
      IN_ONE_TEXT.exec(text)) ||
    [];
  if (!inline || inline.split(' ').length > 4 || /^(h\d|a)$/.test(box.tag)) return undefined;
  return {
    label: inline,
    value,
    box,
    labelBox: box,
    field: () => ({ select: selectorOf(outline, box, scope, inline, '\\s*[:：#]'), regex: '[:：#]\\s*(.+)' }),
  };
}

/** The labelled values among `boxes`, with selectors that start at `scope`. */
export function labelledIn(outline: Outline, boxes: Box[], scope: Box, most: number): Labelled[] {
  const pairs: Labelled[] = [];
  for (const box of boxes) {
    if (pairs.length === most) break;
    if (
      box === scope ||
      box.text === 0 ||
      !isShort(box, LONGEST_LABEL + LONGEST_VALUE) ||
      /^(label|button|option|legend)$/.test(box.tag)
    )
      continue;
    const pair = pairAt(outline, box, scope);
    if (pair && pair.value.length <= LONGEST_VALUE && pairs.at(-1)?.label !== pair.label)
      pairs.push({ ...pair, field: pair.field() });
  }
  return pairs;
}
