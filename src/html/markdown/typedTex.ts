// Formulas that stand in a page's text as TeX, for MathJax or KaTeX to draw in the browser.
import type { AnyNode, Text } from 'domhandler';
import { isElement, traverse } from '../select/tree.js';
import { Hint, hasHint } from './hints.js';

/** Single dollars count only if they touch the formula and no word outside it, which prices and variables do not. */
const TYPED =
  /\\\((.{1,2000}?)\\\)|\\\[(.{1,5000}?)\\\]|\$\$(.{1,5000}?)\$\$|(\\begin\{([a-z]{1,20}\*?)\}.{1,5000}?\\end\{\5\})|(?<![\w$\\])\$([^\s$](?:[^$]{0,1000}[^\s$\\])?)\$(?![\w$])/gs;
const RENDERER = /mathjax|katex/i;
/** More is no prose, and would be slow to search. */
const MOST_TEXT_LENGTH = 20_000;

export interface Stretch {
  text: string;
  kind: 'text' | 'inline' | 'block';
}

const rendering = new WeakMap<AnyNode, boolean>();

function loadsRenderer(node: AnyNode): boolean {
  let root = node;
  while (root.parent && !rendering.has(root)) root = root.parent;
  let loads = rendering.get(root);
  if (loads === undefined) {
    traverse(root, {
      head(each: AnyNode): undefined {
        loads ||= isElement(each) && each.name === 'script' && RENDERER.test(each.attribs.src ?? '');
      },
    });
  }
  for (let up: AnyNode | null = node; up && !rendering.has(up); up = up.parent) rendering.set(up, loads === true);
  return loads === true;
}

/** Undefined for a text without formulas, and unless its class or the page's scripts show that they are meant as such. */
export function stretchesOf({ data, parent }: Text): Stretch[] | undefined {
  if (!/\\[([b]|\$\$|\$\S[^$]*\$/.test(data) || data.length > MOST_TEXT_LENGTH || !parent) return undefined;
  if (!(isElement(parent) && hasHint(parent, Hint.TEX)) && !loadsRenderer(parent)) return undefined;
  const stretches: Stretch[] = [];
  let copied = 0;
  for (const match of data.matchAll(TYPED)) {
    const [all, parenthesised, bracketed, dollared, environment, , single] = match;
    const inline = parenthesised ?? single;
    stretches.push(
      { text: data.slice(copied, match.index), kind: 'text' },
      { text: (inline ?? bracketed ?? dollared ?? environment).trim(), kind: inline ? 'inline' : 'block' },
    );
    copied = match.index + all.length;
  }
  return stretches.concat({ text: data.slice(copied), kind: 'text' });
}
