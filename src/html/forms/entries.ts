// The HTML standard's "constructing the entry list", for a form that nobody has touched.
import type { AnyNode, Element } from 'domhandler';
import type { FormFields } from '../../api/page.js';
import { isElement, traverse } from '../select/tree.js';
import { controlsOf, isDisabled, typeOf } from './controls.js';

export interface Entry {
  name: string;
  value: string;
  /** A file input, for which no file is chosen. */
  isFile?: true;
}

function rawText(element: Element): string {
  let text = '';
  traverse(element, {
    head(node: AnyNode): 'skip' | undefined {
      if (node.type === 'text') text += node.data;
      return node.type === 'script' ? 'skip' : undefined;
    },
  });
  return text;
}

function selectedValues(select: Element): string[] {
  const options = select.children
    .flatMap((child) => (isElement(child) && child.name === 'optgroup' ? child.children : child))
    .filter((node): node is Element => isElement(node) && node.name === 'option');
  const isEnabled = ({ attribs, parent }: Element): boolean =>
    !('disabled' in attribs || 'disabled' in (parent as Element).attribs);
  let selected = options.filter(({ attribs }) => 'selected' in attribs);
  if (!('multiple' in select.attribs)) {
    const isDropDown = !(Number.parseInt(select.attribs.size, 10) > 1);
    selected = selected.length === 0 && isDropDown ? options.filter(isEnabled).slice(0, 1) : selected.slice(-1);
  }
  const labelOf = (option: Element): string => (rawText(option).match(/[^\t\n\f\r ]+/g) ?? []).join(' ');
  return selected.filter(isEnabled).map((option) => option.attribs.value ?? labelOf(option));
}

function valuesOf(control: Element, submitter: Element | undefined, encoding: string): string[] {
  const { name, value } = control.attribs;
  switch (typeOf(control)) {
    case 'select':
      return selectedValues(control);
    case 'textarea':
      return [rawText(control)];
    case 'checkbox':
    case 'radio':
      return 'checked' in control.attribs ? [value ?? 'on'] : [];
    case 'submit':
      return control === submitter ? [value ?? (control.name === 'input' ? 'Submit' : '')] : [];
    case 'reset':
    case 'button':
      return [];
    case 'hidden':
      return [name.toLowerCase() === '_charset_' ? encoding : (value ?? '')];
    case 'email':
    case 'url':
      return [(value ?? '').replace(/[\r\n]/g, '').trim()];
    default:
      return [(value ?? '').replace(/[\r\n]/g, '')];
  }
}

export function entriesOf(form: Element, submitter: Element | undefined, encoding: string): Entry[] {
  const controls = controlsOf(form);
  const radios = controls.filter((control) => typeOf(control) === 'radio' && 'checked' in control.attribs);
  const lastChecked = new Map(radios.map((radio) => [radio.attribs.name, radio]));
  return controls.flatMap((control): Entry[] => {
    const { name, dirname } = control.attribs;
    const type = typeOf(control);
    if (control !== submitter && isDisabled(control)) return [];
    if (type === 'image') {
      const axes = control === submitter ? ['x', 'y'] : [];
      return axes.map((axis) => ({ name: name ? `${name}.${axis}` : axis, value: '0' }));
    }
    if (!name || (type === 'radio' && lastChecked.get(name) !== control)) return [];
    if (type === 'file') return [{ name, value: '', isFile: true }];
    const entries = valuesOf(control, submitter, encoding).map((value) => ({ name, value }));
    if (!dirname || !['text', 'search', 'textarea'].includes(type)) return entries;
    return [...entries, { name: dirname, value: control.attribs.dir?.toLowerCase() === 'rtl' ? 'rtl' : 'ltr' }];
  });
}

/** A field takes the place of the first entry of its name, or else comes last. */
export function withFields(entries: Entry[], fields: FormFields): Entry[] {
  const unused = new Map(Object.entries(fields).filter(([, values]) => values !== undefined));
  const given = new Set(unused.keys());
  const take = (name: string): Entry[] => {
    const values = [unused.get(name) ?? []].flat();
    unused.delete(name);
    return values.map((value) => ({ name, value: String(value) }));
  };
  const replaced = entries.flatMap((entry) => (given.has(entry.name) ? take(entry.name) : entry));
  return [...replaced, ...[...unused.keys()].flatMap(take)];
}
