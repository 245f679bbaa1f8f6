import type { AnyNode, Element } from 'domhandler';
import { type Clue, Pruner } from '../tree/Pruner.js';
import { type Evaluator, Root } from './Evaluator.js';
import { withTextElements } from './matchText.js';
import type { Query } from './QueryParser.js';
import { isElement, type NodeVisitor, nextElement, traverse } from './tree.js';

class Collector implements NodeVisitor {
  readonly found: Element[] = [];

  constructor(
    private readonly root: Root,
    private readonly evaluator: Evaluator,
    private readonly pruner?: Pruner,
  ) {}

  head(node: AnyNode): 'skip' | undefined {
    if (!isElement(node)) return undefined;
    if (this.evaluator.matches(this.root, node)) this.found.push(node);
    return this.pruner?.rulesOutContent(node) ? 'skip' : undefined;
  }
}

function matchesIn(root: Root, evaluator: Evaluator, clues?: Clue[], following?: Query['following']): Element[] {
  const inside = new Collector(root, evaluator, clues && new Pruner(clues));
  traverse(root.node, inside);
  if (!following) return inside.found;
  const after = new Collector(root, following.evaluator);
  let sibling = nextElement(root.node);
  for (let left = following.siblings; left > 0 && sibling !== null; left--, sibling = nextElement(sibling)) {
    traverse(sibling, after);
  }
  return inside.found.concat(after.found);
}

/** The matches in document order. As in jsoup, `start` itself can be one. */
export function collect(start: AnyNode, { evaluator, clues, following, textHosts }: Query): Element[] {
  if (!textHosts) return matchesIn(new Root(start), evaluator, clues, following);
  const { copy, originals } = withTextElements(start, new Set(matchesIn(new Root(start), textHosts)));
  return matchesIn(new Root(copy, start), evaluator).map((element) => (originals.get(element) ?? element) as Element);
}
