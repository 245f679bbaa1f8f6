import type { PageTag, TagText } from '../../api/page.js';
import { textIn } from './excerpt.js';
import { AttributeNumber, Escaping, TagNumber } from './html/codes.js';
import { SPELLINGS, tagNameAt } from './html/spellings.js';
import type { Marks } from './Marks.js';
import { scannerCore } from './scannerCore.js';

/** What the tags of one search share. */
interface Found {
  /** The UTF-8 that was scanned. */
  bytes: Buffer;
  numbers: Int32Array;
  /** Moves a place in `bytes` to the body. */
  inBody(place: number): number;
}

/** A start tag, whose texts are decoded only when they are asked for. */
class Tag implements PageTag {
  readonly name: string;
  readonly line: number;
  readonly inTemplate: boolean;
  readonly start: number;
  readonly end: number;
  readonly #found: Found;
  readonly #at: number;

  constructor(found: Found, at: number) {
    const { bytes, numbers, inBody } = found;
    this.name = SPELLINGS[numbers[at + TagNumber.NAME]] || tagNameAt(bytes, numbers[at + TagNumber.START]);
    this.line = numbers[at + TagNumber.LINE];
    this.inTemplate = numbers[at + TagNumber.IN_TEMPLATE] !== 0;
    this.start = inBody(numbers[at + TagNumber.START]);
    this.end = inBody(numbers[at + TagNumber.END]);
    this.#found = found;
    this.#at = at;
  }

  get content(): TagText {
    const { numbers } = this.#found;
    return this.#text(numbers[this.#at + TagNumber.END], numbers[this.#at + TagNumber.CONTENT_END], Escaping.NONE);
  }

  attribute(name: string): (TagText & { nameStart: number }) | undefined {
    const { bytes, numbers, inBody } = this.#found;
    const end = tagAfter(numbers, this.#at);
    for (let at = this.#at + TagNumber.COUNT; at < end; at += AttributeNumber.COUNT) {
      const nameStart = numbers[at + AttributeNumber.NAME_START];
      if (numbers[at + AttributeNumber.NAME_END] - nameStart !== name.length || !spells(bytes, nameStart, name))
        continue;
      const value = this.#text(
        numbers[at + AttributeNumber.START],
        numbers[at + AttributeNumber.END],
        Escaping.ATTRIBUTE,
      );
      return { text: value.text, start: value.start, end: value.end, nameStart: inBody(nameStart) };
    }
    return undefined;
  }

  #text(start: number, end: number, escaping: Escaping): TagText {
    const { bytes, inBody } = this.#found;
    return { text: start < end ? textIn(bytes, { start, end, escaping }) : '', start: inBody(start), end: inBody(end) };
  }
}

function spells(bytes: Buffer, start: number, name: string): boolean {
  for (let at = 0; at < name.length; at++)
    if ((bytes[start + at] | 0x20) !== (name.charCodeAt(at) | 0x20)) return false;
  return true;
}

function tagAfter(numbers: Int32Array, tag: number): number {
  return tag + TagNumber.COUNT + numbers[tag + TagNumber.ATTRIBUTES] * AttributeNumber.COUNT;
}

const unmoved = (place: number): number => place;

/** `move` takes only ascending places, and the returned function any that the tags have. */
function movedPlaces(numbers: Int32Array, move: (place: number) => number): (place: number) => number {
  const places: number[] = [];
  for (let tag = 0; tag < numbers.length; tag = tagAfter(numbers, tag)) {
    for (let at = tag + TagNumber.START; at < tagAfter(numbers, tag); at++) places.push(numbers[at]);
  }
  const moved = new Map(places.sort((a, b) => a - b).map((place) => [place, move(place)]));
  return (place) => moved.get(place) as number;
}

/** The start tags with one of the names. `move` is for a body that is not the UTF-8 which was scanned. */
export function tagsIn({ bytes, core }: Marks, names: string[], move?: (place: number) => number): PageTag[] {
  const list = names.map((name) => (/^[a-z][!-~]*$/i.test(name) ? `${name} ` : '')).join('');
  const first = (core.findTags(scannerCore.write(list), list.length) >>> 2) + 1;
  const numbers = scannerCore.numbers.slice(first, first + scannerCore.numbers[first - 1]);
  const found: Found = { bytes, numbers, inBody: move ? movedPlaces(numbers, move) : unmoved };
  const tags: PageTag[] = [];
  for (let at = 0; at < numbers.length; at = tagAfter(numbers, at)) tags.push(new Tag(found, at));
  return tags;
}
