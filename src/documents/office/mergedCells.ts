import { encodeXML } from 'entities';
import type { Package } from './Package.js';
import { elementsNamed, propertyIn, textIn } from './xml.js';

const PART_WITH_TABLES = /^(?:word\/document|ppt\/slides\/\w+)\.xml$/;
/** A longer text is no label of its rows. */
const MOST_REPEATED_LENGTH = 200;

function cellWith(text: string, cell: string): string {
  if (cell.startsWith('<a:'))
    return `<a:tc><a:txBody><a:p><a:r><a:t>${encodeXML(text)}</a:t></a:r></a:p></a:txBody></a:tc>`;
  const span = elementsNamed('gridSpan').exec(cell)?.[0] ?? '';
  return `<w:tc><w:tcPr>${span}</w:tcPr><w:p><w:r><w:t>${encodeXML(text)}</w:t></w:r></w:p></w:tc>`;
}

function withRowsFilled(table: string): string {
  const above: string[] = [];
  const filled = (row: string): string => {
    let next = Number(propertyIn(row, 'gridBefore')?.val ?? 0);
    return row.replace(elementsNamed('tc'), (cell, source = '') => {
      const [column, merge] = [next, propertyIn(cell, 'vMerge')];
      next += Number(propertyIn(cell, 'gridSpan')?.val ?? 1);
      if (merge ? merge.val !== 'restart' : /vMerge="(?:1|true)"/.test(source))
        return cellWith(above[column] ?? '', cell);
      const text = (cell.match(elementsNamed('p')) ?? []).map(textIn).join(' ').trim();
      above[column] = text.length > MOST_REPEATED_LENGTH ? '' : text;
      return cell.replace(elementsNamed('vMerge'), '').replace(/^(<a:tc[^<>]*) rowSpan="\d+"/, '$1');
    });
  };
  return table.replace(elementsNamed('tr'), filled);
}

/** A cell that is merged over several rows is said in each, as in a page's table. Nested tables are left alone. */
export async function repeatMergedCells(parts: Package): Promise<void> {
  for (const name of parts.names.filter((each) => PART_WITH_TABLES.test(each))) {
    const xml = await parts.text(name);
    if (!xml.includes('vMerge')) continue;
    const isMerged = (table: string): boolean => table.includes('vMerge') && !/.<[aw]:tbl>/s.test(table);
    parts.change(
      name,
      xml.replace(elementsNamed('tbl'), (table) => (isMerged(table) ? withRowsFilled(table) : table)),
    );
  }
}
