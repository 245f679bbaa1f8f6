import type { Package } from './Package.js';
import { WordStyles } from './WordStyles.js';
import { contentOf, elementsNamed, propertyIn } from './xml.js';

const PARTS = ['word/document.xml', 'word/footnotes.xml', 'word/endnotes.xml'];
/** Parts the text before each paragraph and each run. */
const START = /(?=<w:[pr][ >])/;

/** Empties the runs that Word does not show, by their own format or by a style. */
export async function dropHiddenText(parts: Package): Promise<void> {
  const sheet = await parts.text('word/styles.xml');
  const styles = new WordStyles(sheet);
  for (const name of PARTS) {
    const xml = await parts.text(name);
    if (!xml.includes('<w:vanish') && !sheet.includes('<w:vanish')) continue;
    let ofParagraph: Record<string, string> | undefined;
    const shown = xml.split(START).map((piece) => {
      if (piece.startsWith('<w:p')) {
        // A paragraph's own run properties are only those of its end mark.
        ofParagraph = propertyIn(styles.inherited(piece.replace(elementsNamed('rPr'), ''), 'pStyle'), 'vanish');
        return piece;
      }
      const vanish = propertyIn(styles.inherited(contentOf(piece, 'rPr'), 'rStyle'), 'vanish') ?? ofParagraph;
      const isHidden = vanish && !/^(?:0|false|off)$/.test(vanish.val);
      return isHidden ? piece.replace(elementsNamed('(?:t|tab|br|sym|footnoteReference)'), '') : piece;
    });
    parts.change(name, shown.join(''));
  }
}
