import type { Package } from './Package.js';
import { attributesOf, elementsNamed, propertyIn } from './xml.js';

const STYLES = 'word/styles.xml';
/** In half points. */
const LEAST_TITLE_SIZE = 32;

/** The library takes every style that is based on the title's for a title, although it is set small, as an author's is. */
export async function demoteSmallTitles(parts: Package): Promise<void> {
  const xml = await parts.text(STYLES);
  const isTitle = (content = ''): boolean => /^title$/i.test(propertyIn(content, 'name')?.val ?? '');
  const title = Array.from(xml.matchAll(elementsNamed('style'))).find((match) => isTitle(match[2]));
  if (!title) return;
  const sizeIn = (style: string): number => Number(propertyIn(style, 'sz')?.val);
  const least = Math.min(LEAST_TITLE_SIZE, sizeIn(title[0]) || LEAST_TITLE_SIZE);
  const id = attributesOf(title[1]).styleId;
  const changed = xml.replace(elementsNamed('style'), (style) =>
    propertyIn(style, 'basedOn')?.val === id && sizeIn(style) < least
      ? style.replace(elementsNamed('basedOn'), '')
      : style,
  );
  if (changed !== xml) parts.change(STYLES, changed);
}
