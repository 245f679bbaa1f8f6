// Unclosed tags pile up on the stack of open elements, which many tags search. So the middle of a high stack is set
// aside, and comes back as the elements above it close. The tree is flat at that depth, so little depends on it.
import { Vector } from '../../links/assembly/Vector';
import { Name } from '../../links/html/Name';
import { Limit } from '../codes';
import { indexOfActive, removeActive } from './formatting';
import { FOREIGN, FORMATTING, HOLDS_HTML, TABLE_FRAME, TABLE_PART } from './groups';
import { Node } from './Node';
import { current, openAt, pushWithGroups, removeRange, reserve, top } from './openElements';

/** So many of the innermost elements always stay on the stack. */
const KEPT = 64;

/** Three numbers for each element: the open one that it lay on, itself, and its groups. The innermost comes last. */
let aside = changetype<Vector>(0);

export function forgetDeepNesting(): void {
  aside = new Vector();
}

/** Elements on which an insertion mode or a change of namespace depends must stay. */
function maySetAside(place: i32): bool {
  const entry = openAt(place);
  if (place <= Limit.DEPTH || entry.is(TABLE_PART | TABLE_FRAME | HOLDS_HTML)) return false;
  if (entry.name === Name.SELECT || entry.name === Name.TEMPLATE || entry.name === Name.FORM) return false;
  return entry.is(FOREIGN) === openAt(place - 1).is(FOREIGN);
}

function setAside(end: i32): void {
  let start = end;
  while (maySetAside(start - 1)) start--;
  for (let place = start; place < end; place++) {
    const entry = openAt(place);
    if (entry.is(FORMATTING)) removeActive(indexOfActive(entry.node));
    aside.push(changetype<i32>(openAt(start - 1).node));
    aside.push(changetype<i32>(entry.node));
    aside.push(entry.groups);
  }
  if (start < end) removeRange(start, end);
}

function bringBack(): void {
  while (aside.size > 0) {
    const last = aside.length - 3;
    const beneath = changetype<Node>(aside.at(last));
    if (beneath.isOpen && beneath !== current().node) return;
    aside.size -= 12;
    if (beneath.isOpen) pushWithGroups(changetype<Node>(aside.at(last + 1)), aside.at(last + 2));
  }
}

/** Call between tokens. */
export function boundStack(): void {
  if (aside.size > 0) bringBack();
  if (top <= Limit.DEPTH + KEPT) return;
  setAside(top + 1 - KEPT);
  reserve();
}
