// The library nests items only by their level in one list. Word also nests one list in another by its indent alone, as
// "List Bullet 2" does. So each item carries its list and its indent through the library, and is then moved.
import { firstLevelsOf } from './numbering.js';
import type { Package } from './Package.js';
import { WordStyles } from './WordStyles.js';
import { contentOf, elementsNamed, propertyIn, textIn } from './xml.js';

const DOCUMENT = 'word/document.xml';
/** Noncharacters, which the library passes on. */
const MARK = / *\ufdd3(\d+),(\d+)\ufdd4/g;
const ITEM = /^(?:[-*+]|\d{1,9}[.)]) /;
/** In twentieths of a point. */
const LEAST_STEP = 180;

function indentIn(properties: string): string | undefined {
  const indent = propertyIn(properties, 'ind');
  return indent?.left ?? indent?.start;
}

export async function markListItems(parts: Package): Promise<void> {
  const indents = new Map(Array.from(await firstLevelsOf(parts), ([list, level]) => [list, indentIn(level)]));
  if (indents.size < 2) return;
  const styles = new WordStyles(await parts.text('word/styles.xml'));
  const seen = new Set<string>();
  const marked = (await parts.text(DOCUMENT)).replace(elementsNamed('p'), (paragraph) => {
    const own = contentOf(paragraph, 'pPr');
    const all = styles.inherited(own, 'pStyle');
    const list = propertyIn(all, 'numId')?.val ?? '';
    if (!indents.has(list) || Number(propertyIn(all, 'ilvl')?.val) > 0 || textIn(paragraph).trim() === '')
      return paragraph;
    const indent = indentIn(own) ?? indents.get(list) ?? indentIn(all);
    if (!/^\d+,\d+$/.test(`${list},${indent}`)) return paragraph;
    seen.add(indent as string);
    return paragraph.replace(/<\/w:p>$/, `<w:r><w:t>\ufdd3${list},${indent}\ufdd4</w:t></w:r>$&`);
  });
  if (seen.size > 1) parts.change(DOCUMENT, marked);
}

export function withNestedLists(markdown: string): string {
  const open: { list: string; indent: number; textAt: number }[] = [];
  const nested = (block: string): string => {
    const [marker, [mark]] = [ITEM.exec(block)?.[0], block.matchAll(MARK)];
    if (!marker || !mark) {
      open.length = 0;
      return block;
    }
    const [list, indent] = [mark[1], Number(mark[2])];
    const sibling = open.findIndex((item) => item.list === list || indent < item.indent + LEAST_STEP);
    if (sibling >= 0) open.length = sibling;
    const start = open.at(-1)?.textAt ?? 0;
    open.push({ list, indent, textAt: start + marker.length });
    return block.replace(/^(?=.)/gm, ' '.repeat(start));
  };
  if (!markdown.includes('\ufdd3')) return markdown;
  return markdown
    .split(/^(?=\S)/m)
    .map(nested)
    .join('')
    .replace(MARK, '');
}
