// The library starts a section only at a title's placeholder, which many slides lack.
import type { Package } from './Package.js';
import { allAttributes, elementsNamed, relationsOf, textIn } from './xml.js';

const PRESENTATION = 'ppt/presentation.xml';
const TITLE = '<p:nvPr><p:ph type="title"/></p:nvPr>';
const NO_ROLE = /<p:nvPr(?:\/>|><\/p:nvPr>)/;
const MOST_TITLE_LENGTH = 120;

const largestSize = (xml: string): number =>
  Array.from(xml.matchAll(/<a:rPr [^<>]*?\bsz="(\d+)/g)).reduce((most, [, size]) => Math.max(most, +size), 0);

/** The first text is the title if it is one short paragraph, and none is larger. */
function withTitle(xml: string, number: number): string {
  const shapes = (xml.match(elementsNamed('sp')) ?? []).filter((shape) => textIn(shape).trim() !== '');
  const [first = ''] = shapes;
  const isShort = first.match(/<a:p[ >]/g)?.length === 1 && textIn(first).length <= MOST_TITLE_LENGTH;
  if (isShort && NO_ROLE.test(first) && largestSize(first) >= largestSize(shapes.join('')))
    return xml.replace(first, () => first.replace(NO_ROLE, TITLE).replace(/(<a:rPr [^<>]*?)\bb="1"/g, '$1'));
  const text = `<p:txBody><a:p><a:r><a:t>Slide ${number}</a:t></a:r></a:p></p:txBody>`;
  return xml.replace('<p:spTree>', `$&<p:sp><p:nvSpPr>${TITLE}</p:nvSpPr>${text}</p:sp>`);
}

export async function titleSlides(parts: Package): Promise<void> {
  const names = await relationsOf(parts, PRESENTATION);
  const slides = [...(await parts.text(PRESENTATION)).matchAll(/<p:sldId [^<>]*?\w:id="([^"]+)/g)];
  for (const [at, [, id]] of slides.entries()) {
    const name = names.get(id) ?? '';
    const xml = await parts.text(name);
    const hasTitle = allAttributes(xml, 'ph').some(({ type }) => type === 'title' || type === 'ctrTitle');
    const hasContent = textIn(xml).trim() !== '' || xml.includes('<p:graphicFrame');
    if (hasContent && !hasTitle) parts.change(name, withTitle(xml, at + 1));
  }
}
