// What the current start tag means inside SVG and MathML.
import { Namespace, ValueMeaning } from '../html/codes';
import { Name } from '../html/Name';
import { BREAKOUT, groups, MATH_HOST, SVG_HOST } from './groups';
import { judgeValue } from './host';
import { findAttribute } from './tokenizer';

export function breaksOut(name: i32): bool {
  if (name !== Name.FONT) return groups.has(BREAKOUT, name);
  return findAttribute(Name.COLOR) !== null || findAttribute(Name.FACE) !== null || findAttribute(Name.SIZE) !== null;
}

export function holdsHtml(name: i32, space: Namespace): bool {
  if (space === Namespace.SVG) return groups.has(SVG_HOST, name);
  return name === Name.ANNOTATION_XML ? verdictOn(Name.ENCODING) === ValueMeaning.YES : groups.has(MATH_HOST, name);
}

export function verdictOn(name: Name): ValueMeaning {
  const attribute = findAttribute(name);
  return attribute ? judgeValue(name, attribute.start, attribute.end) : ValueMeaning.NO;
}
