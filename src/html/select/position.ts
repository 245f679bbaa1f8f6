import type { AnyNode, Element } from 'domhandler';
import type { Evaluator, Root } from './Evaluator.js';
import { isElement, nextElement, parentOf, previousElement } from './tree.js';

/** Up to this many siblings, counting them is quicker than remembering. */
const FEW = 24;

/** One way to number siblings, from 1. */
export class Numbering {
  constructor(
    private readonly fromEnd: boolean,
    private readonly ofType: boolean,
  ) {}

  /** Any position past `last` may come out as a lower one that is still past it. */
  positionOf(root: Root, element: Element, last: number): number {
    const siblings = element.parent?.children ?? [];
    const nearby = siblings.length <= FEW || last <= (this.ofType ? 1 : FEW);
    if (nearby || element === root.node) return this.#count(element, last);
    const positions = root.memo<number>(this);
    if (!positions.has(element)) this.#number(siblings, positions);
    return positions.get(element) as number;
  }

  #count(element: Element, last: number): number {
    const step = this.fromEnd ? nextElement : previousElement;
    let position = 1;
    for (let other = step(element); other !== null && position <= last; other = step(other)) {
      if (!this.ofType || other.name === element.name) position++;
    }
    return position;
  }

  #number(siblings: AnyNode[], positions: Map<AnyNode, number>): void {
    const counts = new Map<string, number>();
    for (const sibling of this.fromEnd ? siblings.toReversed() : siblings) {
      if (!isElement(sibling)) continue;
      const group = this.ofType ? sibling.name : '';
      const position = (counts.get(group) ?? 0) + 1;
      counts.set(group, position);
      positions.set(sibling, position);
    }
  }
}

export const CHILD = new Numbering(false, false);
export const LAST_CHILD = new Numbering(true, false);
export const OF_TYPE = new Numbering(false, true);
export const LAST_OF_TYPE = new Numbering(true, true);

/** The positions `step * n + offset`. As in jsoup, a document's top element has none. */
export class Nth implements Evaluator {
  constructor(
    private readonly numbering: Numbering,
    private readonly step: number,
    private readonly offset: number,
  ) {}

  matches(root: Root, element: Element): boolean {
    const { numbering, step, offset } = this;
    const parent = parentOf(element);
    if (parent === null || parent.type === 'root') return false;
    const distance = numbering.positionOf(root, element, step > 0 ? Number.POSITIVE_INFINITY : offset) - offset;
    return step === 0 ? distance === 0 : distance * step >= 0 && distance % step === 0;
  }
}

/** `:lt`, `:eq` and `:gt`, which count an element's siblings from 0. */
export class Index implements Evaluator {
  constructor(
    private readonly sign: -1 | 0 | 1,
    private readonly index: number,
  ) {}

  /** jsoup leaves the starting element out of `:lt` alone. */
  get skipsStart(): boolean {
    return this.sign < 0;
  }

  matches(root: Root, element: Element): boolean {
    if (this.skipsStart && element === root.node) return false;
    return Math.sign(CHILD.positionOf(root, element, this.index + 1) - 1 - this.index) === this.sign;
  }
}
