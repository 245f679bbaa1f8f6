import type { Element } from 'domhandler';
import { select, textOf } from '../select/index.js';

/** The TeX that a formula was made from, where the page has kept it. */
export function texOf(math: Element): string | undefined {
  const annotation = select(math, 'annotation[encoding=application/x-tex]')[0];
  return (annotation ? textOf(annotation) : math.attribs.alttext?.replace(/\s+/g, ' ').trim()) || undefined;
}
