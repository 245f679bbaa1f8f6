import type { AnyNode, Document, Element } from 'domhandler';
import { isElement } from '../select/tree.js';
import { Box } from './Box.js';
import { WordCounter } from './countWords.js';
import { CELLS, UNREAD } from './tags.js';

const FIRST_IDEOGRAPH = 0x2e80;
/** A run of text starts to count as prose at the first length, and counts in full from the second. */
const LABEL = 20;
const SENTENCE = 80;

const isJump = (href: string): boolean => href[0] === '#' && href[1] !== '/' && href[1] !== '!';

function addLetters(box: Box, text: string): void {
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
  box.words = kept * box.ownWords;
  box.hash = kept * box.ownHash;
  box.linkText = box.runLinkText = box.inLink ? box.text : 0;
  box.links = box.href === undefined ? 0 : kept;
  box.jumps = box.href !== undefined && isJump(box.href) ? kept : 0;
  box.images = box.name === 'img' ? kept : 0;
  box.exhibits = box.name === 'pre' || box.name === 'th' ? kept : 0;
  box.controls = box.name === 'button' || box.name === 'input' || box.name === 'form' ? kept : 0;
  box.prose = 0;
  box.target = box.href;
  box.heading = undefined;
}

/** Children are added in order. */
function addMeasures(parent: Box, box: Box): void {
  parent.links += box.links;
  parent.jumps += box.jumps;
  parent.images += box.images;
  parent.controls += box.controls;
  parent.exhibits += box.exhibits;
  if (box.text === 0) return;
  parent.hash = (Math.imul(parent.hash, 0x01000193) + box.hash) | 0;
  if (parent.text === 0) parent.heading = box.heading;
  parent.text += box.text;
  parent.words += box.words;
  parent.linkText += box.linkText;
  parent.prose += box.prose;
  parent.target ??= box.target;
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

  readonly #words = new WordCounter();

  constructor(root: Document | Element) {
    let open: Box | undefined;
    let node: AnyNode | null = isElement(root) ? root : (root.children[0] ?? null);
    // This walk is most of the work, and `traverse` would add two calls for each node.
    while (node !== null || open !== undefined) {
      if (node === null) {
        const box = open as Box;
        this.#close(box);
        open = box.parent;
        node = box.element === root ? null : box.element.next;
      } else if (!isElement(node) || UNREAD.has(node.name)) {
        if (isElement(node)) this.unread.push(node);
        else if (node.type === 'text' && open) this.#addText(open, node.data);
        node = node === root ? null : node.next;
      } else {
        open = new Box(node, this.boxes.length, open);
        this.boxes.push(open);
        if (open.isBlock) this.#words.isInWord = false;
        node = node.children.length > 0 ? node.children[0] : null;
      }
    }
  }

  #addText(box: Box, text: string): void {
    addLetters(box, text);
    box.ownWords += this.#words.add(text);
  }

  #close(box: Box): void {
    box.end = this.boxes.length;
    if (box.isBlock) this.#words.isInWord = false;
    this.#measure(box);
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
    const changed = new Set<Box>();
    for (const box of boxes) {
      if (box.dropped) continue;
      for (let index = box.index; index < box.end; index++) {
        this.boxes[index].dropped = true;
        startMeasures(this.boxes[index]);
      }
      for (let up = box.parent; up && !changed.has(up); up = up.parent) changed.add(up);
    }
    for (const box of [...changed].sort((a, b) => b.index - a.index)) if (!box.dropped) this.#measure(box);
  }

  /** The outermost nodes that are unread or dropped. */
  omitted(): AnyNode[] {
    const dropped = this.boxes.filter((box) => box.dropped && !box.parent?.dropped);
    return [...this.unread, ...dropped.flatMap(({ name, element }) => (CELLS.has(name) ? element.children : element))];
  }

  /** Its children must have been measured. */
  #measure(box: Box): void {
    const { boxes } = this;
    startMeasures(box);
    for (let index = box.index + 1; index < box.end; index = boxes[index].end) {
      if (!boxes[index].dropped) addMeasures(box, boxes[index]);
    }
    if (box.isHeading) box.heading = box;
    else if (box.isBlock) box.prose += proseOfRun(box);
  }
}

export function total(boxes: Box[], measure: 'weight' | 'prose' | 'text' | 'words'): number {
  return boxes.reduce((sum, box) => sum + box[measure], 0);
}

export function heaviest(boxes: Box[]): Box | undefined {
  return boxes.reduce<Box | undefined>((best, box) => (best && best.weight >= box.weight ? best : box), undefined);
}
