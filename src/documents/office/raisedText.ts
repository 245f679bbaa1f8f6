// The library knows no superscripts, and would make 106 of 10⁶. So they are spelt out before it reads the file.
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import type { Package } from './Package.js';

const PART_WITH_TEXT = /^(?:word\/(?:document|footnotes|endnotes)|ppt\/slides\/\w+|xl\/sharedStrings)\.xml$/;
/** From the property that raises a run to the run's text. */
const RAISED_RUN =
  /((?:vertAlign (?:w:)?val="superscript"|baseline="[1-9]\d*")(?:(?!<\/(?:\w:)?[rp]>).){0,1000}?<(?:\w:)?t(?: [^<>]*)?>)([-+−\d]+)(?=<)/gs;
const RAISED: Record<string, string> = {
  ...Object.fromEntries([...'⁰¹²³⁴⁵⁶⁷⁸⁹'].entries()),
  '+': '⁺',
  '-': '⁻',
  '−': '⁻',
};
const MOST_COPIED_BYTES = 128 * 2 ** 20;

/** Undefined if nothing is raised. Pictures are left empty, since only their descriptions are read. */
export async function withRaisedText(parts: Package): Promise<Buffer | undefined> {
  const changed = new Map<string, Buffer>();
  let bytes = 0;
  for (const name of parts.names.filter((each) => PART_WITH_TEXT.test(each))) {
    const xml = (await parts.read(name))?.toString() ?? '';
    const raised = xml.replace(
      RAISED_RUN,
      (_, start, text: string) => start + text.replace(/./g, (sign) => RAISED[sign]),
    );
    if (raised !== xml) changed.set(name, Buffer.from(raised));
    bytes += xml.length;
    if (bytes > MOST_COPIED_BYTES) return undefined;
  }
  if (changed.size === 0) return undefined;
  const zip = new ZipFile();
  for (const name of parts.names) {
    const content = changed.get(name) ?? (name.includes('/media/') ? Buffer.alloc(0) : await parts.read(name));
    bytes += content?.length ?? 0;
    if (!content || bytes > MOST_COPIED_BYTES) return undefined;
    zip.addBuffer(content, name, { compress: false });
  }
  zip.end();
  return buffer(zip.outputStream);
}
