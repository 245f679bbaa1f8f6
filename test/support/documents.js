// Small PDF and Office files, made from a description.
import { buffer } from 'node:stream/consumers';
import { deflateSync } from 'node:zlib';
import { ZipFile } from 'yazl';

const FONTS = { text: 'Times-Roman', bold: 'Helvetica-Bold', code: 'Courier' };
const literal = (text) => `(${text.replace(/[\\()]/g, '\\$&')})`;

function stream(content, entries = '') {
  const packed = deflateSync(Buffer.from(content, 'latin1')).toString('latin1');
  return `<< ${entries} /Filter /FlateDecode /Length ${packed.length} >>\nstream\n${packed}\nendstream`;
}

/**
 * A page is a list of `{ text, x, y, font, size, link }`, with `y` from the top, or of texts alone. A line without `y`
 * follows the one before, and `{ draw }` is raw operators. With `packed`, `info` lies in an object stream.
 */
export function pdf(pages, { info = '', packed = false, locked = false } = {}) {
  const fonts = Object.entries(FONTS).map(
    ([name, font]) => `/${name} << /Type /Font /Subtype /Type1 /BaseFont /${font} /Encoding /WinAnsiEncoding >>`,
  );
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(' ')}] >>`,
    packed ? stream(`9999 0 << ${info} >>`, '/Type /ObjStm /N 1 /First 7') : `<< ${info} >>`,
  ];
  for (const lines of pages) {
    let [content, annotations, last] = ['', '', 88];
    for (const line of lines) {
      const { text = line, x = 72, y = last + 12, font = 'text', size = 10, link, draw } = line.length ? {} : line;
      last = y;
      content += draw ? `${draw}\n` : `BT /${font} ${size} Tf ${x} ${792 - y} Td ${literal(text)} Tj ET\n`;
      const rect = [x, 790 - y, x + 200, 801 - y].join(' ');
      if (link) annotations += `<< /Subtype /Link /Rect [${rect}] /A << /S /URI /URI ${literal(link)} >> >>`;
    }
    const resources = `/Resources << /Font << ${fonts.join(' ')} >> >>`;
    const own = `/Contents ${objects.length + 2} 0 R /Annots [${annotations}]`;
    objects.push(`<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] ${resources} ${own} >>`, stream(content));
  }
  let [file, table] = ['%PDF-1.5\n', '0000000000 65535 f \n'];
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const key = `<${'ab'.repeat(32)}>`;
  const lock = locked ? `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>` : '';
  const trailer = `<< /Size ${objects.length + 1} /Root 1 0 R /Info ${packed ? 9999 : 3} 0 R ${lock} >>`;
  const end = `xref\n0 ${objects.length + 1}\n${table}trailer\n${trailer}\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + end, 'latin1');
}

/** A page that is one picture. */
export const SCAN = [{ draw: 'q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q' }];

function zip(parts) {
  const file = new ZipFile();
  for (const [name, text] of Object.entries(parts)) file.addBuffer(Buffer.from(text), name, { compress: false });
  file.end();
  return buffer(file.outputStream);
}

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const DC = 'xmlns:dc="http://purl.org/dc/elements/1.1/"';

function relations(...targets) {
  const each = targets.map(([type, target], at) => {
    const mode = type === 'hyperlink' ? ' TargetMode="External"' : '';
    return `<Relationship Id="r${at}" Type="${RELATIONS}/${type}" Target="${target}"${mode}/>`;
  });
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

const office = (main, parts) => zip({ '_rels/.rels': relations(['officeDocument', main]), ...parts });

/** `body` is WordprocessingML, in which the links have the ids `r0`, `r1` and so on. */
export function docx(body, { links = [], properties = '', numbering = '', styles = '' } = {}) {
  const names = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${RELATIONS}"`;
  return office('word/document.xml', {
    'word/document.xml': `<w:document ${names}><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': relations(...links.map((link) => ['hyperlink', link])),
    'word/styles.xml': `<w:styles ${names}>${styles}</w:styles>`,
    'word/numbering.xml': `<w:numbering ${names}>${numbering}</w:numbering>`,
    'docProps/core.xml': `<coreProperties ${DC} xmlns:dcterms="http://purl.org/dc/terms/">${properties}</coreProperties>`,
  });
}

/** A cell is a text, a number or `{ xml }`. Its style counts `formats` from 1, and the links have the ids `r0` and so on. */
export function xlsx(rows, { formats = [], links = {} } = {}) {
  const names = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONS}"`;
  const cell = (value) =>
    value.xml ?? (value.length ? `<c t="inlineStr"><is><t>${value}</t></is></c>` : `<c><v>${value}</v></c>`);
  const codes = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`).join('');
  const styles = formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join('');
  const linked = Object.keys(links)
    .map((ref, at) => `<hyperlink ref="${ref}" r:id="r${at}"/>`)
    .join('');
  const data = rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('');
  return office('xl/workbook.xml', {
    'xl/workbook.xml': `<workbook ${names}><sheets><sheet name="One" sheetId="1" r:id="r0"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(['worksheet', 'sheet.xml']),
    'xl/sheet.xml': `<worksheet ${names}><sheetData>${data}</sheetData><hyperlinks>${linked}</hyperlinks></worksheet>`,
    'xl/_rels/sheet.xml.rels': relations(...Object.values(links).map((link) => ['hyperlink', link])),
    'xl/styles.xml': `<styleSheet ${names}><numFmts>${codes}</numFmts><cellXfs><xf/>${styles}</cellXfs></styleSheet>`,
  });
}

/** `table` is the rows of a table, and `chart` the plot of a chart. */
export function pptx(title, text, { role = '<p:ph type="title"/>', parts, table, chart } = {}) {
  const names = `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${RELATIONS}"`;
  const shape = (role, words) =>
    `<p:sp><p:nvSpPr><p:nvPr>${role}</p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>${words}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const frame = (kind, xml) =>
    `<p:graphicFrame><a:graphic><a:graphicData uri="${SCHEMAS}/drawingml/2006/${kind}">${xml}</a:graphicData></a:graphic></p:graphicFrame>`;
  const charts = `xmlns:c="${SCHEMAS}/drawingml/2006/chart"`;
  const shapes =
    shape(role, title) +
    shape('', text) +
    (table ? frame('table', `<a:tbl><a:tblPr firstRow="1"/>${table}</a:tbl>`) : '') +
    (chart ? frame('chart', `<c:chart ${charts} r:id="r0"/>`) : '');
  return office('ppt/presentation.xml', {
    ...parts,
    ...(chart && {
      'ppt/slides/_rels/slide1.xml.rels': relations(['chart', '../charts/chart1.xml']),
      'ppt/charts/chart1.xml': `<c:chartSpace ${charts}><c:chart><c:plotArea>${chart}</c:plotArea></c:chart></c:chartSpace>`,
    }),
    'ppt/presentation.xml': `<p:presentation ${names}><p:sldIdLst><p:sldId id="256" r:id="r0"/></p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relations(['slide', 'slides/slide1.xml']),
    'ppt/slides/slide1.xml': `<p:sld ${names}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`,
  });
}

export function epub(metadata, body) {
  return zip({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml': '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
    'book.opf': `<package xmlns="http://www.idpf.org/2007/opf"><metadata ${DC}>${metadata}</metadata><manifest>
      <item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="a"/></spine></package>`,
    'a.xhtml': `<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>${body}</body></html>`,
  });
}
