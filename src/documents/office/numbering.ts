import type { Package } from './Package.js';
import { attributesOf, contentOf, elementsNamed, propertyIn } from './xml.js';

/** By the id of each list of a Word file: the XML that defines its first level. */
export async function firstLevelsOf(parts: Package): Promise<Map<string, string>> {
  const numbering = await parts.text('word/numbering.xml');
  const byId = (name: string): Map<string, string> =>
    new Map(
      Array.from(numbering.matchAll(elementsNamed(name)), ([, source, xml = '']) => [
        attributesOf(source)[`${name}Id`],
        xml,
      ]),
    );
  const kinds = byId('abstractNum');
  const kindOf = (list: string): string => kinds.get(propertyIn(list, 'abstractNumId')?.val ?? '') ?? '';
  return new Map(Array.from(byId('num'), ([id, list]) => [id, contentOf(kindOf(list), 'lvl')]));
}
