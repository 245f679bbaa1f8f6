// Which controls belong to a form, and which of them can send it.
import type { AnyNode, Element } from 'domhandler';
import { isElement, traverse } from '../select/tree.js';

const CONTROLS = new Set(['input', 'button', 'select', 'textarea']);
const TABLE_PARTS = new Set(['table', 'thead', 'tbody', 'tfoot', 'tr']);
const INPUT_TYPES = new Set(
  `hidden text search tel url email password date month week time datetime-local number range color checkbox radio file
  submit image reset button`.split(/\s+/),
);

/** As in a browser, an input of an unknown type is a text field. */
export function typeOf({ name, attribs }: Element): string {
  const type = attribs.type?.toLowerCase() ?? '';
  if (name === 'button') return type === 'reset' || type === 'button' ? type : 'submit';
  if (name !== 'input') return name;
  return INPUT_TYPES.has(type) ? type : 'text';
}

export function isSubmitButton(element: Element): boolean {
  return CONTROLS.has(element.name) && ['submit', 'image'].includes(typeOf(element));
}

function* ancestorsOf(node: AnyNode): Generator<Element> {
  for (let above = node.parent; above !== null && isElement(above); above = above.parent) yield above;
}

export function isDisabled(control: Element): boolean {
  let below = control;
  for (const above of ancestorsOf(control)) {
    if (above.name === 'fieldset' && 'disabled' in above.attribs) {
      if (below !== above.children.find((child) => isElement(child) && child.name === 'legend')) return true;
    }
    below = above;
  }
  return 'disabled' in control.attribs;
}

/** The parser leaves a form between a table's rows empty, and still gives it the controls that follow. */
function reachOf(form: Element): Element {
  const parent = form.parent as Element;
  if (form.children.length > 0 || !TABLE_PARTS.has(parent.name)) return form;
  return [...ancestorsOf(form)].find(({ name }) => name === 'table') ?? form;
}

/** Keyed by the root of each tree. */
const ownersByTree = new WeakMap<AnyNode, Owners>();

interface Owners {
  forms: Map<Element, Element>;
  controls: Map<Element, Element[]>;
}

function findOwners(top: AnyNode): Owners {
  const byId = new Map<string, Element>();
  const found: [control: Element, around: Element | undefined][] = [];
  const open: { form: Element; reach: Element }[] = [];
  traverse(top, {
    head(node: AnyNode): 'skip' | undefined {
      if (!isElement(node)) return undefined;
      if (node.name === 'template' || node.name === 'datalist') return 'skip';
      if (node.attribs.id && !byId.has(node.attribs.id)) byId.set(node.attribs.id, node);
      if (node.name === 'form') open.push({ form: node, reach: reachOf(node) });
      else if (CONTROLS.has(node.name)) found.push([node, open.at(-1)?.form]);
      return undefined;
    },
    tail(node: AnyNode): void {
      while (open.at(-1)?.reach === node) open.pop();
    },
  });
  const owners: Owners = { forms: new Map(), controls: new Map() };
  for (const [control, around] of found) {
    const form = 'form' in control.attribs ? byId.get(control.attribs.form) : around;
    if (form?.name !== 'form') continue;
    owners.forms.set(control, form);
    if (!owners.controls.get(form)?.push(control)) owners.controls.set(form, [control]);
  }
  return owners;
}

function ownersAround(node: AnyNode): Owners {
  let top = node;
  while (top.parent !== null) top = top.parent;
  if (!ownersByTree.has(top)) ownersByTree.set(top, findOwners(top));
  return ownersByTree.get(top) as Owners;
}

/** The form itself, or the one to which a control belongs. */
export function formOf(element: Element): Element | undefined {
  return element.name === 'form' ? element : ownersAround(element).forms.get(element);
}

/** The form's controls in the page's order, including any outside it that name it with `form`. */
export function controlsOf(form: Element): Element[] {
  return ownersAround(form).controls.get(form) ?? [];
}
