import { decode } from '../prose/text.js';
import type { Label, Note } from './Markup.js';

// In the languages that javadoc ships with: English, Japanese, Chinese and German.
const WORDING: Record<Label, string[]> = {
  parameters: ['Parameters', 'パラメータ', '参数', 'Parameter'].concat([
    'Record Components',
    'レコード・コンポーネント',
    '记录组件',
    'Datensatzkomponenten',
  ]),
  returns: ['Returns', '戻り値', '返回', 'Gibt zurück'],
  throws: ['Throws', '例外', '抛出', 'Löst aus'],
  since: ['Since', '導入されたバージョン', '从以下版本开始', 'Seit'],
  default: ['Default', 'デフォルト', '默认值', 'Standard'],
  interfaces: [
    ...[
      'All Implemented Interfaces',
      'すべての実装されたインタフェース',
      '所有已实现的接口',
      'Alle implementierten Schnittstellen',
    ],
    ...['All Superinterfaces', 'すべてのスーパーインタフェース', '所有超级接口', 'Alle Superschnittstellen'],
  ],
  subtypes: [
    ...['Direct Known Subclasses', '直系の既知のサブクラス', '直接已知子类', 'Bekannte direkte Unterklassen'],
    ...[
      'All Known Subinterfaces',
      '既知のサブインタフェースのリスト',
      '所有已知子接口',
      'Alle bekannten Unterschnittstellen',
    ],
    ...[
      'All Known Implementing Classes',
      '既知の実装クラスのリスト',
      '所有已知实现类',
      'Alle bekannten Implementierungsklassen',
    ],
  ],
};

/** A pattern for the label of a deprecation in 6 and 7, which only its words tell from prose in bold. */
export const DEPRECATED_WORDS = '(?:Deprecated\\.|(?:推奨されていません|非推奨(?:です)?|已过时)[。.] ?)';

const LABELS = new Map(
  Object.entries(WORDING).flatMap(([label, words]) => words.map((word) => [word, label as Label] as const)),
);

const LIST_TAG = /<\/?d[ldt]\b[^<>]*>/gi;
const TERM = /(?:<[^<>]*>)*([^<:：]*)/y;
const SLASH = 0x2f;

function labelAt(html: string, position: number): Label | undefined {
  TERM.lastIndex = position;
  const term = TERM.exec(html)?.[1] ?? '';
  return LABELS.get(decode(term));
}

/**
 * The notes that we know in a run of `dl` elements, whose `dt` and `dd` may be left open.
 * A list inside a note is that note's prose, unless it is never closed.
 */
export function readNotes(html: string, nests: boolean = true): Note[] {
  const notes: Note[] = [];
  let depth = 0;
  let label: Label | undefined;
  let start = -1;
  LIST_TAG.lastIndex = 0;
  for (let tag = LIST_TAG.exec(html); tag; tag = LIST_TAG.exec(html)) {
    const closes = tag[0].charCodeAt(1) === SLASH;
    const element = tag[0][closes ? 3 : 2].toLowerCase();
    if (!closes && (depth === 0 ? element !== 'd' : element === 'l' && nests)) depth++;
    if (element === 'l' && !closes && !nests) continue;
    if (depth === 1) {
      if (label && start >= 0) notes.push({ label, html: html.slice(start, tag.index) });
      start = element === 'd' && !closes ? LIST_TAG.lastIndex : -1;
      if (element === 't' && !closes) label = labelAt(html, LIST_TAG.lastIndex);
    }
    if (element === 'l' && closes && depth > 0) depth--;
  }
  return depth > 0 && nests ? readNotes(html, false) : notes;
}
