import type { Clue } from '../tree/Pruner.js';
import { and, or } from './combining.js';
import type { Evaluator } from './Evaluator.js';
import { Index } from './position.js';
import { type Combinator, fromStart, LOOK_AHEAD, LOOK_BACK } from './structural.js';

/** `> li.new` in `ul > li.new`. The first link of a chain has the combinator ' ' unless another is written. */
export interface ChainLink {
  combinator: Combinator;
  parts: Evaluator[];
}

/** Matches the element at the end of the chain. */
export function endOf([first, ...rest]: ChainLink[]): Evaluator {
  const start = and(first.combinator === ' ' ? first.parts : [...first.parts, fromStart(first.combinator)]);
  return rest.reduce((left, { combinator, parts }) => and([...parts, LOOK_BACK[combinator](left)]), start);
}

/** Matches an element from which the chain can be followed, as `:has` asks. */
export function startOf(chain: ChainLink[]): Evaluator {
  const linkAt = (index: number): Evaluator => {
    const { parts } = chain[index];
    const next = chain[index + 1];
    return and(next ? [...parts, LOOK_AHEAD[next.combinator](linkAt(index + 1))] : parts);
  };
  const first = linkAt(0);
  const ahead = LOOK_AHEAD[chain[0].combinator](first);
  // In jsoup, the element itself may be the `div` of `:has(div p)`.
  const mayBeFirst = chain[0].combinator === ' ' && [' ', '>'].includes(chain[1]?.combinator);
  const skipsStart = chain[0].parts.some((part) => part instanceof Index && part.skipsStart);
  return mayBeFirst && !skipsStart ? or([first, ahead]) : ahead;
}

/** How many of the starting element's later siblings the chain can reach. */
export function reachOf(chain: ChainLink[]): number {
  const downward = chain.findIndex(({ combinator }) => combinator === ' ' || combinator === '>');
  const sideways = downward < 0 ? chain : chain.slice(0, downward);
  return sideways.some(({ combinator }) => combinator === '~') ? Number.POSITIVE_INFINITY : sideways.length;
}

/** For each chain, what its last element must have. Undefined where that can be anything. */
export function cluesOf(chains: ChainLink[][]): Clue[] | undefined {
  const known = chains.map((chain) => chain[chain.length - 1].parts.flatMap(({ clue }) => clue ?? []));
  return known.every((clues) => clues.length > 0) ? known.map((clues) => Object.assign({}, ...clues)) : undefined;
}
