// A check's faults as a table that can leave the report.
import { addressOf } from './cells.js';
import { data, eachPacked } from './content.js';
import { type Check, FINDING, type FindingRow, RESOURCE } from './data.js';
import { button, type Tag, tag } from './dom.js';

declare const navigator: { clipboard: { writeText(text: string): Promise<void> } };

/** A spreadsheet would run a cell that begins with one of these. */
const FORMULA = /^(?=[\s]*[=+\-@])/;

/** A row for each fault and each page that it is on. */
async function rowsOf(findings: FindingRow[]): Promise<string[][]> {
  const pages = new Map(findings.map((finding): [number, string[]] => [finding[FINDING.pageList], []]));
  await eachPacked('findingPages', (list, page) => pages.get(list)?.push(data.resources[page][RESOURCE.url]));
  const whole = (url: string): string => addressOf(url) ?? url;
  const rows = findings.flatMap(([, novelty, subject, detail, places, , list]) => {
    const urls = pages.get(list) ?? [];
    return (urls.length > 0 ? urls : ['']).map((url) => {
      const [, line, text = ''] = places.find(([page]) => page === url) ?? [];
      return [whole(url), whole(subject), detail, novelty, String(line ?? ''), text];
    });
  });
  return [['page', 'about', 'fault', 'new', 'line', 'text'], ...rows];
}

async function textOf(findings: FindingRow[], separator: string): Promise<string> {
  const quoted = (cell: string): string => `"${cell.replace(FORMULA, "'").replaceAll('"', '""')}"`;
  return (await rowsOf(findings)).map((row) => `${row.map(quoted).join(separator)}\r\n`).join('');
}

export function listButtons({ id }: Check, findings: FindingRow[]): Tag {
  const said = tag('output', { class: 'quiet' });
  const copy = async (): Promise<void> => {
    const copied = navigator.clipboard.writeText(await textOf(findings, '\t'));
    said.textContent = await copied.then(
      () => 'Copied',
      () => 'The browser refused to copy. Save the list instead.',
    );
  };
  const save = async (): Promise<void> => {
    // Without the byte order mark, Excel does not read UTF-8.
    const file = new Blob(['\ufeff', await textOf(findings, ',')], { type: 'text/csv' });
    tag('a', { href: URL.createObjectURL(file), download: `${id}.csv` }).click();
  };
  return tag(
    'p',
    {},
    button('Copy the list', () => void copy()),
    ' ',
    button('Save as CSV', () => void save()),
    ' ',
    said,
  );
}
