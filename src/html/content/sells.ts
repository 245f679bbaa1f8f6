import { textOf } from '../select/visibleText.js';
import type { Box } from './Box.js';

const BUYS = /add.?to.?(?:cart|bag|basket)|cart(?:\/add|\.php)|buy.?(?:it.)?now/i;
const LONGEST_COMMAND = 40;

/** Whether a box is a form or a button that puts a product in the cart. */
export function sells({ name, element, text }: Box): boolean {
  if (name !== 'form' && name !== 'button' && name !== 'input') return false;
  const { attribs } = element;
  const label = name === 'button' && text < LONGEST_COMMAND ? textOf(element) : '';
  return BUYS.test(`${attribs.class} ${attribs.id} ${attribs.name} ${attribs.action} ${label}`);
}
