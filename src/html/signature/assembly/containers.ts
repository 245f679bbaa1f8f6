// The open elements that have an end tag as a rule. They tell where on the page a piece stands.
import { DASH, holdsAny } from '../../links/assembly/bytes';
import { NameGroups } from '../../links/assembly/names';
import { sourceStart } from '../../links/assembly/source';
import * as tag from '../../links/assembly/tokenizer';
import { Vector } from '../../links/assembly/Vector';
import { Name as N } from '../../links/html/Name';
import { Range, Trait } from '../codes';
import { addRange, hasRoom, hasWord } from './facts';
import { hashOfName, mix } from './hashing';

const containers = NameGroups.at(memory.data(256 * 4, 4));
containers.add(1, [N.DIV, N.MAIN, N.SECTION, N.ARTICLE, N.UL, N.OL, N.TABLE, N.TBODY, N.BLOCKQUOTE]);
containers.add(1, [N.NAV, N.ASIDE, N.HEADER, N.FOOTER, N.FORM]);

/** An end tag looks no deeper for its element, so that stray ones cost little. */
const MOST_SEARCHED = 8;

@unmanaged
class Container {
  number: i32;
  /** A hash of the nearest `id` or `class`. */
  label: u32;
  traits: i32;
  isInMain: i32;
  /** How much the page had shown when it opened. */
  shown: i32;
  nameStart: usize;
  nameEnd: usize;
  idStart: usize;
  idEnd: usize;
}

const BYTES = offsetof<Container>();
let stack = changetype<Vector>(0);

export function startContainers(): void {
  stack = new Vector();
  memory.fill(stack.extend(BYTES), 0, BYTES);
}

function top(): Container {
  return changetype<Container>(stack.end - BYTES);
}

export function containerPlace(): u32 {
  return mix(top().label, min(top().number, N.COUNT));
}

export function containerTraits(): i32 {
  return top().traits;
}

export function isContainer(name: N): bool {
  return containers.has(1, name) || (name === N.OTHER && holdsAny(tag.nameStart, tag.nameEnd, DASH, DASH, DASH));
}

function isMenu(name: N, role: tag.Attribute | null, isInMain: bool): bool {
  if (name === N.NAV || (name === N.FOOTER && !isInMain)) return true;
  return role !== null && (hasWord(role, 'navigation') || hasWord(role, 'contentinfo') || hasWord(role, 'search'));
}

export function openContainer(name: N, shown: i32): void {
  let id: tag.Attribute | null = null;
  let label: tag.Attribute | null = null;
  let role: tag.Attribute | null = null;
  for (let index = 0; index < tag.attributeCount(); index++) {
    const attribute = tag.attributeAt(index);
    const attributeName = attribute.name;
    if (attributeName === N.ID) id = attribute;
    else if (attributeName === N.CLASS) label = attribute;
    else if (attributeName === N.ROLE) role = attribute;
  }
  label = label ? label : id;
  const opened = changetype<Container>(stack.extend(BYTES));
  const parent = changetype<Container>(changetype<usize>(opened) - BYTES);
  opened.number = tag.tagNumber(name);
  opened.label = label ? hashOfName(label.start, label.end) : parent.label;
  opened.isInMain = parent.isInMain | i32(name === N.MAIN || name === N.ARTICLE || hasWord(role, 'main'));
  // A menu that was never closed ends at the main element.
  opened.traits = name === N.MAIN ? parent.traits & ~Trait.IN_MENU : parent.traits;
  if (isMenu(name, role, parent.isInMain !== 0)) opened.traits |= Trait.IN_MENU;
  if (name === N.FORM) opened.traits |= Trait.IN_FORM;
  opened.shown = shown;
  opened.nameStart = tag.nameStart;
  opened.nameEnd = tag.nameEnd;
  opened.idStart = id ? id.start : sourceStart;
  opened.idEnd = id ? id.end : sourceStart;
}

/** A container that has shown nothing is noted, if `notesHoles`. */
export function closeContainer(name: N, shown: i32, notesHoles: bool): void {
  const number = tag.tagNumber(name);
  let at = stack.end - BYTES;
  for (let searched = 0; searched < MOST_SEARCHED && at > stack.start; searched++, at -= BYTES) {
    const closed = changetype<Container>(at);
    if (closed.number !== number) continue;
    stack.size = at - stack.start;
    if (!notesHoles || closed.shown !== shown || closed.traits & Trait.IN_MENU || !hasRoom()) return;
    addRange(Range.HOLE_TAG, closed.nameStart, closed.nameEnd);
    addRange(Range.HOLE_ID, closed.idStart, closed.idEnd);
    return;
  }
}
