// The library would make 106 of 10⁶, and drops symbols such as a ticked box. So they are spelt out before it reads the file.
import { lowered, raised } from '../raised.js';
import type { Package } from './Package.js';
import { attributesOf } from './xml.js';

const PART_WITH_TEXT = /^(?:word\/(?:document|footnotes|endnotes)|ppt\/slides\/\w+|xl\/sharedStrings)\.xml$/;
/** From the property that raises or lowers a run to the run's text. */
const SHIFTED_RUN =
  /((?:vertAlign (?:w:)?val="su(?:per|(b))script"|baseline="(-)?[1-9]\d*")(?:(?!<\/(?:\w:)?[rp]>).){0,1000}?<(?:\w:)?t(?: [^<>]*)?>)([-+−\d]+)(?=<)/gs;
/** In pairs: a font's own code, as a character, and what it shows. */
const SYMBOLS = new Map([
  ['Wingdings', 'o☐¨☐x☒ý☒þ☑û✗ü✓à→è→'],
  ['Wingdings 2', '£☐R☑S☒T☒O✗P✓'],
  ['Symbol', 'aαbβgγdδeεhηqθkκlλmμnνpπrρsσtτfφcχwωDΔSΣWΩ£≤³≥°°±±´×¸÷¹≠»≈¥∞®→-−'],
]);

function symbolOf({ char = '', font = '' }: Record<string, string>): string {
  const code = /^[\da-f]{1,4}$/i.test(char) ? Number.parseInt(char, 16) : 0;
  if (code > 0xff && code < 0xd800) return String.fromCharCode(code);
  const pairs = SYMBOLS.get(font)?.match(/../g);
  return pairs?.find((pair) => pair.charCodeAt(0) === (code & 0xff))?.[1] ?? '';
}

export async function spellSigns(parts: Package): Promise<void> {
  for (const name of parts.names.filter((each) => PART_WITH_TEXT.test(each))) {
    const xml = await parts.text(name);
    const spelt = xml
      .replace(SHIFTED_RUN, (_, start, sub, minus, text) => start + (sub || minus ? lowered : raised)(text))
      .replace(/<w:sym( [^<>]*)\/>/g, (_, source) => `<w:t>${symbolOf(attributesOf(source))}</w:t>`);
    if (spelt !== xml) parts.change(name, spelt);
  }
}
