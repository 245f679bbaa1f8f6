import type { Element } from 'domhandler';
import type { Branch } from './Branch.js';
import { ANY, type ClueIndex, type FlatTree, type NumericClue } from './FlatTree.js';

/** An element fits if it has this tag, and this attribute with this word in its value. Names are in lower case. */
export interface Clue {
  tag?: string;
  attribute?: string;
  word?: string;
}

/** Less content than this is cheaper to make at once than level by level. */
const FEW_NODES = 12;

/** The source is compared byte by byte, which only holds for ASCII. */
const isPlain = (text: string | undefined): text is string => text !== undefined && /^[!-~]*$/.test(text);

function numericClue(tree: FlatTree, { tag, attribute, word }: Clue): NumericClue {
  return {
    tag: isPlain(tag) ? tree.numberOf(tag) : ANY,
    attribute: isPlain(attribute) ? tree.numberOf(attribute) : ANY,
    word: isPlain(word) ? word : '',
  };
}

function indexOf(clues: NumericClue[]): ClueIndex {
  const byTag: ClueIndex['byTag'] = [];
  for (const { tag } of clues)
    if (tag > ANY) byTag[tag] ??= clues.filter((clue) => clue.tag === tag || clue.tag === ANY);
  return { byTag, anyTag: clues.filter(({ tag }) => tag === ANY) };
}

/** Keeps one search out of the parts of a page where no element fits a clue, so that their nodes are never made. */
export class Pruner {
  #tree: FlatTree | undefined;
  #clues: ClueIndex = { byTag: [], anyTag: [] };
  /** The last element that was found to fit. Each of its ancestors asks for it in turn. */
  #found = 0;

  constructor(private readonly clues: Clue[]) {}

  /** Ask before reading the element's `children`. Only a branch can be ruled out. */
  rulesOutContent(element: Element): boolean {
    const branch = element as unknown as Branch;
    const { unmade } = branch;
    if (!unmade) return false;
    const { tree, node } = unmade;
    if (tree !== this.#tree) {
      this.#tree = tree;
      this.#clues = indexOf(this.clues.map((clue) => numericClue(tree, clue)));
      this.#found = 0;
    }
    const end = tree.after(node);
    if (!this.#findsIn(tree, node + 1, end)) return true;
    if (end - node > FEW_NODES) branch.makeChildren();
    return false;
  }

  #findsIn(tree: FlatTree, start: number, end: number): boolean {
    if (this.#found >= start && this.#found < end) return true;
    const found = tree.findElement(start, end, this.#clues);
    if (found < end) this.#found = found;
    return found < end;
  }
}
