// The library writes every date alike, whatever its format, and drops links. So such cells become text beforehand.
import { decodeXML, encodeXML } from 'entities';
import { isDateFormat } from 'numfmt';
import { escapeUrl, SAFE_URL } from '../../html/markdown/escape.js';
import type { Package } from './Package.js';
import { shownNumber } from './shownNumber.js';
import { allAttributes, attributesOf, contentOf, elementsNamed, relationsOf, textIn } from './xml.js';

const WORKBOOK = 'xl/workbook.xml';
/** Formats that a file names by number. Excel shows 14 and 22 in its reader's way, so they get ISO 8601. */
const BUILT_IN: Record<string, string> = {
  14: 'yyyy-mm-dd',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: 'yyyy-mm-dd hh:mm',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
};
const LINK_FORMULA = /^HYPERLINK\("([^"]+)"\s*[,)]/i;
/** Noncharacters, which the library passes on, around a link's number and text. */
const MARKED_LINK = /\ufdd0(\d+)\ufdd1([^\ufdd0-\ufdd2]*)\ufdd2/g;

interface Book {
  /** By style. */
  formats: (string | undefined)[];
  is1904: boolean;
  /** The XML of a shared string. */
  stringAt(index: number): string;
}

async function bookOf(parts: Package, workbook: string): Promise<Book> {
  const styles = await parts.text('xl/styles.xml');
  const own = allAttributes(contentOf(styles, 'numFmts'), 'numFmt');
  const codes = new Map(own.map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  const shared = await parts.text('xl/sharedStrings.xml');
  let strings: string[] | undefined;
  return {
    formats: allAttributes(contentOf(styles, 'cellXfs'), 'xf').map(({ numFmtId: id }) => codes.get(id) ?? BUILT_IN[id]),
    is1904: /date1904=["'](?:1|true)/.test(workbook),
    stringAt(index: number): string {
      strings ??= Array.from(shared.matchAll(elementsNamed('si')), (match) => match[2]);
      return strings[index] ?? '';
    },
  };
}

function shownText({ t: type = 'n', s: style }: Record<string, string>, content: string, book: Book): string {
  const value = contentOf(content, 'v');
  if (type === 'n') return value && shownNumber(+value, book.formats[+style] ?? 'General', book.is1904);
  if (type === 'str') return decodeXML(value);
  const xml = type === 's' ? book.stringAt(+value) : content;
  return textIn(xml.replace(elementsNamed('rPh'), ''));
}

/** By cell. A range's link goes to its first cell. */
async function linksIn(parts: Package, name: string, xml: string): Promise<Map<string, string>> {
  const targets = await relationsOf(parts, name);
  return new Map(
    allAttributes(contentOf(xml, 'hyperlinks'), 'hyperlink')
      .filter(({ id }) => targets.has(id))
      .map(({ ref = '', id, location }) => [ref.split(':')[0], targets.get(id) + (location ? `#${location}` : '')]),
  );
}

/** Adds the addresses of the linked cells to `urls`, for `withLinks`. */
export async function showCells(parts: Package, urls: string[]): Promise<void> {
  const workbook = await parts.text(WORKBOOK);
  const [book, names] = [await bookOf(parts, workbook), await relationsOf(parts, WORKBOOK)];
  const isDate = book.formats.map((code) => code !== undefined && isDateFormat(code));
  for (const { id } of allAttributes(workbook, 'sheet')) {
    const name = names.get(id) ?? '';
    const xml = await parts.text(name);
    if (!isDate.includes(true) && !/hyperlink/i.test(xml)) continue;
    const links = await linksIn(parts, name, xml);
    const changed = xml.replace(elementsNamed('c'), (all, source = '', content = '') => {
      const cell = attributesOf(source);
      const formula = content.includes('HYPERLINK') ? decodeXML(contentOf(content, 'f')) : '';
      const url = links.get(cell.r) ?? LINK_FORMULA.exec(formula)?.[1];
      const isLink = url !== undefined && (SAFE_URL.test(url) || !url.includes(':'));
      const text = isLink || (isDate[+cell.s] && (cell.t ?? 'n') === 'n') ? shownText(cell, content, book) : '';
      if (text.trim() === '') return all;
      const shown = encodeXML(isLink ? `\ufdd0${urls.push(url) - 1}\ufdd1${text}\ufdd2` : text);
      const space = all.slice(1, all.search(/c[\s>]/));
      const start = `<${space}c${source.replace(/\st=\S+/, '')} t="inlineStr">`;
      return `${start}<${space}is><${space}t>${shown}</${space}t></${space}is></${space}c>`;
    });
    parts.change(name, changed);
  }
}

export function withLinks(markdown: string, urls: string[]): string {
  return markdown.replace(MARKED_LINK, (_, at, text: string) => {
    const label = text.replace(/\\.|[[\]]/g, (sign) => (sign.length > 1 ? sign : `\\${sign}`));
    return `[${label}](${escapeUrl(urls[+at] ?? '')})`;
  });
}
