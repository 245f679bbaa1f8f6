// Forms do not nest, except in templates.
import { Name } from '../../links/html/Name';
import { SCOPE } from './groups';
import { openElement } from './insertion';
import { Node } from './Node';
import { findBefore, openTemplates, popOptionalEnds, popThrough, remove } from './openElements';

/** The form that has had no end tag yet. */
export let form: Node | null = null;

export function forgetForm(): void {
  form = null;
}

export function openForm(): void {
  const element = openElement();
  if (openTemplates === 0) form = element;
}

export function closeForm(): void {
  const place = findBefore(SCOPE, Name.FORM);
  if (openTemplates > 0) {
    popThrough(place);
    return;
  }
  const element = form;
  form = null;
  if (!element || place === 0) return;
  popOptionalEnds();
  remove(element);
}
