import { firstLevelsOf } from './numbering.js';
import type { Package } from './Package.js';
import { elementsNamed, propertyIn } from './xml.js';

const DOCUMENT = 'word/document.xml';

/** Pandoc gives an item's further paragraphs and its code a blank bullet, and the library would take them for items. */
export async function dropBlankBullets(parts: Package): Promise<void> {
  const blank = [...(await firstLevelsOf(parts))].filter(
    ([, level]) => propertyIn(level, 'lvlText')?.val?.trim() === '',
  );
  const lists = new Set(blank.map(([list]) => list));
  if (lists.size === 0) return;
  const isBlank = (numbering: string): boolean => lists.has(propertyIn(numbering, 'numId')?.val ?? '');
  const xml = await parts.text(DOCUMENT);
  parts.change(
    DOCUMENT,
    xml.replace(elementsNamed('numPr'), (numbering) => (isBlank(numbering) ? '' : numbering)),
  );
}
