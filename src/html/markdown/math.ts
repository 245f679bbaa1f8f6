import type { AnyNode, Element } from 'domhandler';
import { select, textOf } from '../select/index.js';
import { isElement } from '../select/tree.js';
import { words } from '../select/visibleText.js';
import { Hint, hasHint } from './hints.js';

/** A formula that is nested deeper is written as its bare text from there on. */
const MOST_DEPTH = 60;
const UNSHOWN = words('annotation annotation-xml mphantom none');
const FUNCTIONS = words('arccos arcsin arctan cos cosh cot det exp gcd inf lim ln log max min sin sinh sup tan tanh');
const ESCAPES: Record<string, string> = { '\\': '\\backslash ', '^': '\\hat{}', '~': '\\sim ' };
const ACCENTS: Record<string, string> = {
  '^': 'hat',
  ˆ: 'hat',
  '¯': 'overline',
  '‾': 'overline',
  '―': 'overline',
  '→': 'vec',
  '\u20d7': 'vec',
  '~': 'tilde',
  '˜': 'tilde',
  '˙': 'dot',
  '¨': 'ddot',
};
/** Those that make another symbol of a letter. */
const FONTS = new Map([
  ['double-struck', 'mathbb'],
  ['script', 'mathcal'],
  ['fraktur', 'mathfrak'],
  ['bold', 'mathbf'],
  ['bold-italic', 'boldsymbol'],
]);
/** What they carry above and below are limits. */
const LARGE_OPERATOR = /^(?:[∑∏∐∫∬∭∮⋀⋁⋂⋃]|\\(?:lim|max|min|sup|inf) )$/;

const escaped = (text: string): string =>
  text
    .replace(/[\u2061-\u2063]/g, '')
    .replaceAll('\u2064', '+')
    .replace(/[\\^~{}#$%&_]/g, (sign) => ESCAPES[sign] ?? `\\${sign}`);

/** The base of a script needs braces unless it is one symbol or number. */
const based = (tex: string): string => (/^(?:.|\d+|\\[a-z]+ )$/u.test(tex) ? tex : `{${tex}}`);

/** Two numbers in a row stay two. */
const row = (parts: string[]): string =>
  parts.map((part, at) => (/^\d/.test(part) && /\d/.test(parts[at - 1]?.at(-1) ?? '') ? `\\,${part}` : part)).join('');

function tokenOf(element: Element): string {
  const text = textOf(element);
  const font = FONTS.get(element.attribs.mathvariant);
  if (font && text) return `\\${font}{${escaped(text)}}`;
  if (FUNCTIONS.has(text)) return `\\${text} `;
  if (element.name === 'mtext' || element.name === 'ms') return text && `\\text{ ${escaped(text)} }`;
  return element.name === 'mi' && /^\p{L}{2}/u.test(text) ? `\\mathrm{${escaped(text)}}` : escaped(text);
}

function multiscripts([base = '', ...scripts]: string[], children: Element[]): string {
  const split = children.findIndex(({ name }) => name === 'mprescripts');
  const pairs = (some: string[]): string =>
    some.map((tex, at) => (tex ? `${at % 2 ? '^' : '_'}{${tex}}` : '')).join('');
  if (split < 0) return based(base) + pairs(scripts);
  return `{}${pairs(scripts.slice(split))}${based(base)}${pairs(scripts.slice(0, split - 1))}`;
}

function convert(element: Element, depth: number): string {
  const { name, attribs } = element;
  const children = element.children.filter(isElement);
  if (UNSHOWN.has(name)) return '';
  if (children.length === 0 || depth > MOST_DEPTH) return name === 'mspace' ? '\\ ' : tokenOf(element);
  const parts = children.map((child) => convert(child, depth + 1));
  const [first = '', second = '', third = ''] = parts;
  switch (name) {
    case 'mfrac':
      return /^0(?![.\d])/.test(attribs.linethickness ?? '')
        ? `{${first} \\atop ${second}}`
        : `\\frac{${first}}{${second}}`;
    case 'msqrt':
      return `\\sqrt{${row(parts)}}`;
    case 'mroot':
      return `\\sqrt[${second}]{${first}}`;
    case 'msup':
      return `${based(first)}^{${second}}`;
    case 'msub':
      return `${based(first)}_{${second}}`;
    case 'msubsup':
    case 'munderover':
      return `${based(first)}_{${second}}^{${third}}`;
    case 'munder':
      return LARGE_OPERATOR.test(first) ? `${first}_{${second}}` : `\\underset{${second}}{${first}}`;
    case 'mover': {
      const sign = children[1]?.name === 'mo' ? textOf(children[1]) : '';
      return Object.hasOwn(ACCENTS, sign) ? `\\${ACCENTS[sign]}{${first}}` : `\\overset{${second}}{${first}}`;
    }
    case 'mmultiscripts':
      return multiscripts(parts, children);
    case 'mfenced':
      return (
        escaped(attribs.open ?? '(') +
        parts.join(escaped(attribs.separators?.trim()[0] ?? ',')) +
        escaped(attribs.close ?? ')')
      );
    case 'menclose':
      return `\\${/strike/.test(attribs.notation ?? '') ? 'cancel' : 'boxed'}{${row(parts)}}`;
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
    case 'mtr':
    case 'mlabeledtr':
      return parts.join(' & ');
    case 'semantics':
    case 'maction':
      return first;
    default:
      return row(parts);
  }
}

/** The TeX that a formula was made from, where the page has kept it. Else its MathML is written as TeX. */
export function texOf(math: Element): string {
  const annotation = select(math, 'annotation[encoding=application/x-tex]')[0];
  const kept = annotation ? textOf(annotation) : math.attribs.alttext?.replace(/\s+/g, ' ').trim();
  return kept || convert(math, 0).trim();
}

/** MathJax 2 reads its formulas from scripts. */
export const isTexScript = (node: AnyNode | null): boolean =>
  node !== null && isElement(node) && node.name === 'script' && node.attribs.type?.startsWith('math/tex') === true;

/** The spans that KaTeX or MathJax 2 draw a formula with, where its source stands beside them. */
export function isDrawnFormula(span: Element): boolean {
  if (!hasHint(span, Hint.FORMULA)) return false;
  const name = span.attribs.class;
  if (!name.includes('MathJax')) return name === 'katex-html' && span.prev !== null;
  const { next, parent } = span;
  return name === 'MathJax_Preview' || isTexScript(next) || (next === null && isTexScript(parent?.next ?? null));
}
