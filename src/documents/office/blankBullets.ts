import type { Package } from './Package.js';
import { attributesOf, contentOf, elementsNamed, propertyIn } from './xml.js';

const DOCUMENT = 'word/document.xml';

function listsWithBlankBullets(numbering: string): Set<string> {
  const idsOf = (name: string, test: (xml: string) => boolean): string[] =>
    Array.from(numbering.matchAll(elementsNamed(name))).flatMap(([, source, xml = '']) =>
      test(xml) ? attributesOf(source)[`${name}Id`] : [],
    );
  const kinds = idsOf('abstractNum', (xml) => propertyIn(contentOf(xml, 'lvl'), 'lvlText')?.val?.trim() === '');
  return new Set(idsOf('num', (xml) => kinds.includes(propertyIn(xml, 'abstractNumId')?.val ?? '')));
}

/** Pandoc gives an item's further paragraphs and its code a blank bullet, and the library would take them for items. */
export async function dropBlankBullets(parts: Package): Promise<void> {
  const lists = listsWithBlankBullets(await parts.text('word/numbering.xml'));
  if (lists.size === 0) return;
  const isBlank = (numbering: string): boolean => lists.has(propertyIn(numbering, 'numId')?.val ?? '');
  const xml = await parts.text(DOCUMENT);
  parts.change(
    DOCUMENT,
    xml.replace(elementsNamed('numPr'), (numbering) => (isBlank(numbering) ? '' : numbering)),
  );
}
