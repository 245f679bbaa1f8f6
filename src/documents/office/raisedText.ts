// The library knows no superscripts, and would make 106 of 10⁶. So they are spelt out before it reads the file.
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

export async function spellRaisedText(parts: Package): Promise<void> {
  for (const name of parts.names.filter((each) => PART_WITH_TEXT.test(each))) {
    const xml = await parts.text(name);
    const raised = xml.replace(
      RAISED_RUN,
      (_, start, text: string) => start + text.replace(/./g, (sign) => RAISED[sign]),
    );
    if (raised !== xml) parts.change(name, raised);
  }
}
