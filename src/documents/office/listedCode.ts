import type { Package } from './Package.js';

const DOCUMENT = 'word/document.xml';
const NUMBERING = /<w:numPr>.*?<\/w:numPr>/s;

/** Pandoc gives the code in a list's item a blank bullet, and the library would take it for an item. */
export async function unlistCode(parts: Package): Promise<void> {
  const xml = await parts.text(DOCUMENT);
  const isCode = (part: string): boolean => part.includes('<w:pStyle w:val="SourceCode"');
  if (!isCode(xml)) return;
  parts.change(
    DOCUMENT,
    xml.replace(/<w:pPr>.*?<\/w:pPr>/gs, (all) => (isCode(all) ? all.replace(NUMBERING, '') : all)),
  );
}
