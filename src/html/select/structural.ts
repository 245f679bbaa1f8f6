import type { AnyNode, Element } from 'domhandler';
import type { Evaluator, Root } from './Evaluator.js';
import { isElement, nextElement, parentOf, previousElement, traverse } from './tree.js';

/** Leads from an element to a neighbour. */
type Step = (root: Root, element: Element) => Element | null;

/** Nothing above or before the starting element takes part in a search. */
const toParent: Step = (root, element) => {
  const parent = element === root.node ? null : parentOf(element);
  return parent !== null && isElement(parent) ? parent : null;
};
const toPrevious: Step = (root, element) => (element === root.node ? null : previousElement(element));
const toNext: Step = (_root, element) => nextElement(element);

class Neighbour implements Evaluator {
  constructor(
    private readonly step: Step,
    private readonly inner: Evaluator,
  ) {}

  matches(root: Root, element: Element): boolean {
    const neighbour = this.step(root, element);
    return neighbour !== null && this.inner.matches(root, neighbour);
  }
}

/** Any number of steps away. Each element on the way is asked once in a search, which rules out backtracking. */
class Distant implements Evaluator {
  constructor(
    private readonly step: Step,
    private readonly inner: Evaluator,
  ) {}

  matches(root: Root, element: Element): boolean {
    const reaches = root.memo<boolean>(this);
    const first = this.step(root, element);
    let end = first;
    let found = false;
    for (; end !== null; end = this.step(root, end)) {
      const known = reaches.get(end);
      found = known ?? this.inner.matches(root, end);
      if (known !== undefined) break;
      if (!found) continue;
      reaches.set(end, true);
      break;
    }
    for (let passed = first; passed !== end; passed = this.step(root, passed as Element)) {
      reaches.set(passed as Element, found);
    }
    return found;
  }
}

class HasChild implements Evaluator {
  constructor(private readonly inner: Evaluator) {}

  matches(root: Root, element: Element): boolean {
    const first = element.children[0];
    const children = first?.type === 'root' ? first.children : element.children;
    return children.some((child) => isElement(child) && this.inner.matches(root, child));
  }
}

/** Remembers the result for each subtree that it enters, so nested candidates share one walk. */
class HasDescendant implements Evaluator {
  constructor(private readonly inner: Evaluator) {}

  matches(root: Root, element: Element): boolean {
    const holds = root.memo<boolean>(this);
    const markAbove = (found: AnyNode): 'stop' => {
      for (let node = found; node !== element; node = node.parent as AnyNode) holds.set(node.parent as AnyNode, true);
      return 'stop';
    };
    traverse(element, {
      head: (node) => {
        if (node !== element && isElement(node) && this.inner.matches(root, node)) return markAbove(node);
        if (!('children' in node)) return 'skip';
        const known = holds.get(node);
        if (known) return markAbove(node);
        return known === false ? 'skip' : undefined;
      },
      tail: (node) => holds.set(node, false),
    });
    return holds.get(element) === true;
  }
}

export class Not implements Evaluator {
  constructor(private readonly inner: Evaluator) {}

  matches(root: Root, element: Element): boolean {
    return !this.inner.matches(root, element);
  }
}

export type Combinator = ' ' | '>' | '+' | '~';

type Relations = Record<Combinator, (inner: Evaluator) => Evaluator>;

/** In `a > b`, what `b` asks about `a`. */
export const LOOK_BACK: Relations = {
  ' ': (inner) => new Distant(toParent, inner),
  '>': (inner) => new Neighbour(toParent, inner),
  '+': (inner) => new Neighbour(toPrevious, inner),
  '~': (inner) => new Distant(toPrevious, inner),
};

/** In `a:has(> b)`, what `a` asks about `b`. */
export const LOOK_AHEAD: Relations = {
  ' ': (inner) => new HasDescendant(inner),
  '>': (inner) => new HasChild(inner),
  '+': (inner) => new Neighbour(toNext, inner),
  '~': (inner) => new Distant(toNext, inner),
};

const IS_START: Evaluator = { matches: (root, element) => element === root.node };
const IS_CHILD_OF_START: Evaluator = { matches: (root, element) => parentOf(element) === root.node };

/** What a combinator at the start of a query asks. The search may start from a document, which is no element. */
export function fromStart(combinator: Combinator): Evaluator {
  return combinator === '>' ? IS_CHILD_OF_START : LOOK_BACK[combinator](IS_START);
}
