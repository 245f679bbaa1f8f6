// The adoption agency algorithm, which mends formatting elements that overlap others, as in `<b><p></b></p>`.
import { Name } from '../../links/html/Name';
import { Kind } from '../codes';
import { activeAt, findActive, indexOfActive, insertActive, removeActive, setActive } from './formatting';
import { SCOPE, SPECIAL, TABLE_FRAME } from './groups';
import { foster } from './insertion';
import { Node } from './Node';
import { close, findBefore, insertAt, openAt, placeOf, popThrough, put, remove, removeAt, top } from './openElements';

const MOST_ROUNDS = 8;
const MOST_CLONES = 3;

/** What an end tag without rules of its own does. */
export function closeNearest(name: i32): void {
  for (let place = top; place > 0; place--) {
    const entry = openAt(place);
    // As in parse5, it may close an element of SVG or MathML, unless SVG spells that one with a capital.
    if (entry.node.name === name && (name !== Name.FOREIGNOBJECT || entry.node.kind !== Kind.SVG)) {
      popThrough(place);
      return;
    }
    if (entry.is(SPECIAL)) return;
  }
}

/** Moves the block at `blockPlace` out of the formatting element at `place`, and a clone of that into the block. */
function liftBlock(place: i32, blockPlace: i32): void {
  const formatting = openAt(place).node;
  const block = openAt(blockPlace).node;
  let bookmark = formatting;
  let lifted = block;
  for (let between = blockPlace - 1; between > place; between--) {
    const entry = openAt(between);
    const index = indexOfActive(entry.node);
    if (index === 0 || blockPlace - between > MOST_CLONES) {
      removeActive(index);
      removeAt(between);
      continue;
    }
    const clone = entry.node.clone();
    close(entry);
    put(between, clone, entry.groups);
    setActive(index, clone);
    if (lifted === block) bookmark = clone;
    lifted.detach();
    clone.append(lifted);
    lifted = clone;
  }
  lifted.detach();
  const ancestor = openAt(place - 1);
  if (ancestor.is(TABLE_FRAME)) foster(lifted);
  else ancestor.node.append(lifted);

  const inner = formatting.clone();
  inner.takeChildrenOf(block);
  block.append(inner);
  insertActive(indexOfActive(bookmark) + 1, inner);
  removeActive(indexOfActive(formatting));
  remove(formatting);
  insertAt(placeOf(block) + 1, inner);
}

/** Returns whether a clone of the element is still to be closed. */
function closeOnce(name: i32): bool {
  const index = findActive(name);
  if (index === 0) {
    closeNearest(name);
    return false;
  }
  const formatting: Node = activeAt(index);
  if (formatting.isOpen) {
    if (findBefore(SCOPE, name) === 0) return false;
    const place = placeOf(formatting);
    for (let above = place + 1; above <= top; above++) {
      if (!openAt(above).is(SPECIAL)) continue;
      liftBlock(place, above);
      return true;
    }
    popThrough(place);
  }
  removeActive(index);
  return false;
}

export function closeFormatting(name: i32): void {
  let round = 1;
  while (closeOnce(name) && round < MOST_ROUNDS) round++;
}
