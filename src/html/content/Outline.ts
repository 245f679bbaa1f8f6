import type { AnyNode, Document, Element } from 'domhandler';
import { isElement, traverse } from '../select/tree.js';
import { Box } from './Box.js';
import { CELLS, UNREAD, words } from './tags.js';

const FIRST_IDEOGRAPH = 0x2e80;
/** A run of text starts to count as prose at the first length, and counts in full from the second. */
const LABEL = 20;
const SENTENCE = 80;
const CONTROLS = words('button form input');
const JUMP = /^#(?![/!])/;

function addText(box: Box, text: string): void {
  let { ownText, ownHash } = box;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 0x20 || code === 0xa0) continue;
    // An ideograph says about as much as three letters.
    ownText += code < FIRST_IDEOGRAPH ? 1 : 3;
    ownHash = (Math.imul(ownHash, 31) + code) | 0;
  }
  box.ownText = ownText;
  box.ownHash = ownHash;
}

function proseOfRun({ runText, runLinkText, inCode }: Box): number {
  const plain = runText - runLinkText;
  if (inCode) return plain;
  if (plain <= LABEL || plain <= runLinkText) return 0;
  return Math.round(plain * Math.min(1, (plain - LABEL) / (SENTENCE - LABEL)));
}

function startMeasures(box: Box): void {
  const kept = box.dropped ? 0 : 1;
  box.text = box.runText = kept * box.ownText;
  box.hash = kept * box.ownHash;
  box.linkText = box.runLinkText = box.inLink ? box.text : 0;
  box.links = box.href === undefined ? 0 : kept;
  box.jumps = box.href !== undefined && JUMP.test(box.href) ? kept : 0;
  box.images = box.name === 'img' ? kept : 0;
  box.exhibits = box.name === 'pre' || box.name === 'th' ? kept : 0;
  box.controls = CONTROLS.has(box.name) ? kept : 0;
  box.prose = 0;
  box.target = box.href;
  box.heading = undefined;
}

/** Children are added last to first. */
function addMeasures(parent: Box, box: Box): void {
  parent.links += box.links;
  parent.jumps += box.jumps;
  parent.images += box.images;
  parent.controls += box.controls;
  parent.exhibits += box.exhibits;
  if (box.text === 0) return;
  parent.hash = (Math.imul(parent.hash, 0x01000193) + box.hash) | 0;
  parent.text += box.text;
  parent.linkText += box.linkText;
  parent.prose += box.prose;
  parent.heading = box.heading;
  parent.target = box.target ?? parent.target;
  if (box.isBlock) return;
  parent.runText += box.runText;
  parent.runLinkText += box.runLinkText;
}

export type Test = (box: Box) => boolean;

/** A page's elements in document order, so that a box's descendants follow it. Each method is one pass over them. */
export class Outline {
  readonly boxes: Box[] = [];
  /** The elements that have no box, such as scripts. */
  readonly unread: Element[] = [];

  constructor(root: Document | Element) {
    let open: Box | undefined;
    traverse(root, {
      head: (node: AnyNode): 'skip' | undefined => {
        if (node.type === 'text' && open) addText(open, node.data);
        if (!isElement(node)) return undefined;
        if (UNREAD.has(node.name)) {
          this.unread.push(node);
          return 'skip';
        }
        open = new Box(node, this.boxes.length, open);
        this.boxes.push(open);
        return undefined;
      },
      tail: (node: AnyNode): void => {
        if (node !== open?.element) return;
        open.end = this.boxes.length;
        open = open.parent;
      },
    });
    this.#measure();
  }

  childrenOf(box: Box): Box[] {
    return this.outermost(box, () => true);
  }

  /** The boxes inside `top` that pass the test, and lie in no other that does. */
  outermost(top: Box, test: Test): Box[] {
    const found: Box[] = [];
    for (let index = top.index + 1; index < top.end; ) {
      const box = this.boxes[index];
      const passes = !box.dropped && test(box);
      if (passes) found.push(box);
      index = passes || box.dropped ? box.end : index + 1;
    }
    return found;
  }

  /** The boxes that pass the test, and all that hold one. */
  holders(test: Test): Set<Box> {
    const holders = new Set<Box>();
    for (const box of this.boxes) {
      if (box.dropped || !test(box)) continue;
      for (let up: Box | undefined = box; up && !holders.has(up); up = up.parent) holders.add(up);
    }
    return holders;
  }

  drop(boxes: Box[]): void {
    for (const box of boxes) box.dropped = true;
    if (boxes.length > 0) this.#measure();
  }

  /** The outermost nodes that are unread or dropped. */
  omitted(): AnyNode[] {
    const dropped = this.boxes.filter((box) => box.dropped && !box.parent?.dropped);
    return [...this.unread, ...dropped.flatMap(({ name, element }) => (CELLS.has(name) ? element.children : element))];
  }

  #measure(): void {
    const { boxes } = this;
    for (const box of boxes) {
      box.dropped ||= box.parent?.dropped === true;
      startMeasures(box);
    }
    for (let index = boxes.length - 1; index >= 0; index--) {
      const box = boxes[index];
      if (box.dropped) continue;
      if (box.isHeading) box.heading = box;
      else if (box.isBlock) box.prose += proseOfRun(box);
      if (box.ownText > 0 && !box.isHeading) box.heading = undefined;
      if (box.parent) addMeasures(box.parent, box);
    }
  }
}

export function total(boxes: Box[], measure: 'weight' | 'prose' | 'text'): number {
  return boxes.reduce((sum, box) => sum + box[measure], 0);
}

export function heaviest(boxes: Box[]): Box | undefined {
  return boxes.reduce<Box | undefined>((best, box) => (best && best.weight >= box.weight ? best : box), undefined);
}
