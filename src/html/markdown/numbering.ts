import type { Element } from 'domhandler';
import { isElement } from '../select/tree.js';

/** Markdown's limit is nine digits. */
const MOST_NUMBER = 999_999_999;
const MOST_ROMAN = 3999;
const STYLE = /list-style(?:-type)?\s*:\s*(lower|upper)-(alpha|latin|roman)/;
const ROMAN: [number, string][] = [
  [1000, 'm'],
  [900, 'cm'],
  [500, 'd'],
  [400, 'cd'],
  [100, 'c'],
  [90, 'xc'],
  [50, 'l'],
  [40, 'xl'],
  [10, 'x'],
  [9, 'ix'],
  [5, 'v'],
  [4, 'iv'],
  [1, 'i'],
];

/** An item's number, or a label such as `b.` that Markdown has no list for. Undefined for a bullet. */
export type ItemMark = number | string | undefined;

function letters(number: number): string {
  const last = String.fromCharCode(0x61 + ((number - 1) % 26));
  return number > 26 ? letters(Math.floor((number - 1) / 26)) + last : last;
}

function roman(number: number): string {
  const [value, sign] = ROMAN.find(([least]) => least <= number) ?? [];
  return value ? sign + roman(number - value) : '';
}

/** As the attribute `type`. Docutils says it in a class, and others in a style. */
function typeOf({ attribs }: Element): string {
  const [, size, kind] =
    STYLE.exec(attribs.style ?? '') ?? /\b(lower|upper)(alpha|roman)\b/.exec(attribs.class ?? '') ?? [];
  if (!kind) return attribs.type ?? '1';
  const type = kind === 'roman' ? 'i' : 'a';
  return size === 'upper' ? type.toUpperCase() : type;
}

function numberIn(value: string | undefined): number | undefined {
  const number = Number.parseInt(value ?? '', 10);
  return Math.abs(number) <= MOST_NUMBER ? number : undefined;
}

/** Counts the items of an `<ol>` as a browser does. */
export class Numbering {
  readonly #type: string;
  readonly #step: number;
  #next: number;

  constructor(list: Element) {
    const isReversed = 'reversed' in list.attribs;
    const count = (): number => list.children.filter((child) => isElement(child) && child.name === 'li').length;
    this.#type = typeOf(list);
    this.#step = isReversed ? -1 : 1;
    this.#next = numberIn(list.attribs.start) ?? (isReversed ? count() : 1);
  }

  markOf(item: Element): ItemMark {
    const number = numberIn(item.attribs.value) ?? this.#next;
    this.#next = number + this.#step;
    const type = this.#type;
    if (number < 0 || number > MOST_NUMBER) return `${number}.`;
    if (number === 0 || !/^[ai]$/i.test(type) || number > MOST_ROMAN) return number;
    const label = type.toLowerCase() === 'a' ? letters(number) : roman(number);
    return `${type < 'a' ? label.toUpperCase() : label}.`;
  }
}
