// Links that only show the page's own list in another way, or an entry of a folder.
import { unescape as percentDecode } from 'node:querystring';
import { type Address, isId, type Parameter } from './Address.js';
import type { Link } from './rows.js';

const SORTS = /^_?(sort\w{0,10}|order_?(by|dir)|ordering|dir|direction)$|\[s(ort)?\]$/i;
/** Parameters that may sort, but outside a table's head may also hold the id of an order. */
const MAY_SORT = /^(o|c|by|ot|order|ord|asc|desc)$/i;

/** The parameters that the link sets anew, if it stays on the page's path. */
function changedBy({ address }: Link, here: Address): Parameter[] {
  if (address.segments.join('/') !== here.segments.join('/')) return [];
  const kept = new Set(here.parameters.map(String));
  return address.parameters.filter((parameter) => !kept.has(String(parameter)));
}

export function onlySorts(link: Link, here: Address): boolean {
  const changed = changedBy(link, here);
  const sorts = ([name, value]: Parameter): boolean =>
    SORTS.test(name) || (MAY_SORT.test(name) && (link.look.cell === 'head' || !isId(value)));
  return changed.length > 0 && changed.every(sorts);
}

/** Whether the link filters the page's list: it keeps the list's order, stands in no row, and names no record. */
export function filters(link: Link, here: Address): boolean {
  const changed = changedBy(link, here);
  return (
    changed.length > 0 &&
    link.look.cell !== 'body' &&
    link.address.parameters.some(([name]) => SORTS.test(name)) &&
    !changed.some(([, value]) => isId(value) && value !== '0')
  );
}

/** Whether the label is the name of the linked file or folder, perhaps cut short. A program would run, and does not count. */
export function namesFile({ address, label: { text } }: Link): boolean {
  if (address.parameters.length > 0 || address.script >= 0) return false;
  const path = percentDecode(new URL(address.url).pathname);
  const name = path.slice(path.lastIndexOf('/', path.length - 2) + 1);
  if (!/\.[a-z\d]{1,8}$|\/$/i.test(name)) return false;
  return text === name || (text.endsWith('..>') && name.startsWith(text.slice(0, -3)));
}
