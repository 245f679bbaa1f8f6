// What the classes of an element tell the converter.
import type { Element } from 'domhandler';
import { interned } from '../../model/interned.js';

export enum Hint {
  NONE = 0,
  COPY = 1 << 0,
  PERMALINK = 1 << 1,
  GUTTER = 1 << 2,
  CODE_LABEL = 1 << 3,
  LINE = 1 << 4,
  ADDED = 1 << 5,
  REMOVED = 1 << 6,
  NOTE = 1 << 7,
  DOCBOOK_NOTE = 1 << 8,
  NOTE_TITLE = 1 << 9,
  STRUCK = 1 << 10,
  ICON_FONT = 1 << 11,
  FORMULA = 1 << 12,
  SIGNATURE = 1 << 13,
  TEX = 1 << 14,
}

const PATTERNS: [Hint, RegExp][] = [
  [Hint.COPY, /copy(?!right)|clipboard/i],
  [Hint.PERMALINK, /(?:^|\s)(?:headerlink|header-anchor|hash-link|anchorjs-link|heading-anchor|anchor-link)(?:\s|$)/],
  [Hint.GUTTER, /line[-_]?n(?:o|um|r)|gutter|blob-num|hljs-ln-n|(?:^|\s)(?:ln|lnt|gl)(?:\s|$)/i],
  [Hint.CODE_LABEL, /^(?:lang|language|toolbar|(?:code-)?lang(?:uage)?-(?:label|name)|code-lang(?:uage)?)$/],
  [Hint.LINE, /(?:^|\s)(?:line|code-line|token-line)(?:\s|$)/],
  [
    Hint.ADDED,
    /(?:^|\s)(?:ins|add|added|inserted|[\w-]{0,20}(?:diff|line|highlight|code)-{1,2}(?:add|ins)[\w-]{0,12})(?:\s|$)/,
  ],
  [
    Hint.REMOVED,
    /(?:^|\s)(?:del|remove|removed|deleted|[\w-]{0,20}(?:diff|line|highlight|code)-{1,2}(?:remove|del)[\w-]{0,12})(?:\s|$)/,
  ],
  [Hint.NOTE, /(?:^|\s)(?:admonition(?:block)?|theme-admonition|markdown-alert|callout|custom-block)(?:\s|$)/],
  [Hint.DOCBOOK_NOTE, /^(?:note|tip|warning|caution|important)$/],
  [Hint.NOTE_TITLE, /admonition-title|admonitionHeading|markdown-alert-title|callout-title|custom-block-title/],
  [Hint.STRUCK, /(?:^|\s)(?:line-through|strike(?:-?through)?|text-decoration-line-through|a-text-strike)(?:\s|$)/],
  [Hint.ICON_FONT, /(?:^|\s)material-(?:icons|symbols)/],
  [Hint.FORMULA, /katex|MathJax/],
  [Hint.TEX, /(?:^|\s)(?:math|arithmatex)(?:\s|$)/],
  [Hint.SIGNATURE, /(?:^|\s)sig(?:\s|$)/],
];
const LONGEST_NAMES = 1000;
const REMEMBERED_NAMES = 10_000;

const known = new Map<string, Hint>();

/** Reads a class list. A site repeats them on every page, so they are remembered. */
export function hintsIn(names: string): Hint {
  let hints = known.get(names);
  if (hints !== undefined) return hints;
  if (names.length > LONGEST_NAMES) return Hint.NONE;
  hints = PATTERNS.reduce((all, [hint, pattern]) => (pattern.test(names) ? all | hint : all), Hint.NONE);
  if (known.size >= REMEMBERED_NAMES) known.clear();
  known.set(interned(names), hints);
  return hints;
}

export function hasHint({ attribs: { class: names } }: Element, hints: Hint): boolean {
  return names !== undefined && (hintsIn(names) & hints) !== 0;
}
