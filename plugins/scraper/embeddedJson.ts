import type { AnyNode } from 'domhandler';
import { parseExactly } from './jsonPath.js';
import { valueAt } from './looseJson.js';

/** Where a script's text, an assignment or a call begins with an object or a list of objects. */
const START = /(?:^|[=(,:])\s{0,200}(?=\{\s{0,200}"|\[\s{0,200}\{\s{0,200}")/g;

export function rawTextOf(node: AnyNode): string {
  return 'children' in node ? node.children.map((child) => (child.type === 'text' ? child.data : '')).join('') : '';
}

/** The JSON values in an element's text or attribute. In a script they may stand amid code, which is not run. */
export function jsonIn(node: AnyNode, attribute: string | null): unknown[] {
  const text = (attribute === null ? rawTextOf(node) : 'attribs' in node ? (node.attribs[attribute] ?? '') : '').trim();
  try {
    return [parseExactly(text)];
  } catch {
    return valuesInCode(text);
  }
}

function valuesInCode(code: string): unknown[] {
  const values: unknown[] = [];
  START.lastIndex = 0;
  while (START.test(code)) {
    const [json, end] = valueAt(code, START.lastIndex);
    START.lastIndex = end;
    try {
      values.push(parseExactly(json));
    } catch {
      // An object of the script's own, with expressions in it.
    }
  }
  return values;
}
