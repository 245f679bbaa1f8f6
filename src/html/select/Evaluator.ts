import type { AnyNode, Element } from 'domhandler';
import type { Clue } from '../tree/Pruner.js';
import { type Resolver, resolverOf } from './absoluteUrl.js';

/** Where one search starts, and what it has worked out so far. Evaluators hold no state, so they can be shared. */
export class Root {
  #memos: Map<object, Map<AnyNode, unknown>> | undefined;
  #resolver: Resolver | undefined;

  /** `node` may be a copy of `original`, outside its page. */
  constructor(
    readonly node: AnyNode,
    private readonly original: AnyNode = node,
  ) {}

  readonly resolve: Resolver = (href) => {
    this.#resolver ??= resolverOf(this.original);
    return this.#resolver(href);
  };

  /** The notes that `owner` keeps on nodes during this search. */
  memo<Value>(owner: object): Map<AnyNode, Value> {
    this.#memos ??= new Map();
    let memo = this.#memos.get(owner);
    if (!memo) {
      memo = new Map();
      this.#memos.set(owner, memo);
    }
    return memo as Map<AnyNode, Value>;
  }
}

export interface Evaluator {
  /** What every match must have, where that can be told from the page's source. */
  readonly clue?: Clue;
  matches(root: Root, element: Element): boolean;
}
