import type { Element } from 'domhandler';
import { select, textOf } from '../select/index.js';
import { isHidden } from './furniture.js';
import { holderOf } from './icons.js';

const SHOWS_VALUE = /^(?:text|number|date|time|url|email|tel)$/;

/** The value of a field that presents it: one that cannot be changed, or that stands in a cell. Else empty. */
export function shownValueOf(field: Element): string {
  const { name, attribs } = field;
  if (isHidden(field) || !('readonly' in attribs || holderOf(field)?.name === 'td')) return '';
  if (name === 'input') return SHOWS_VALUE.test(attribs.type ?? 'text') ? (attribs.value ?? '') : '';
  const shown = name === 'select' ? select(field, 'option[selected]')[0] : field;
  return shown ? textOf(shown) : '';
}
