import type { AnyNode, Document, Element } from 'domhandler';
import { select } from '../select/index.js';
import { guessContent } from './guess.js';
import { plainText } from './plainText.js';

export interface MainContentOptions {
  /** A selector for the content, in place of the guess. A page on which it matches nothing is still guessed. */
  select?: string;
}

/** A view of a page's tree, which it does not change. */
export interface MainContent {
  /** In the page's order. None lies inside another. */
  readonly elements: readonly Element[];
  /** The nodes inside `elements` that are left out, each with all that it holds. */
  readonly omitted: ReadonlySet<AnyNode>;
  /** False where `select` chose the elements. */
  readonly guessed: boolean;
  /** On one line, with blocks set apart and white space collapsed. Made on first use. */
  readonly text: string;
}

/** Finds what a page is about, without the navigation, banners and footers around it. */
export function mainContent(root: Document | Element, options: MainContentOptions = {}): MainContent {
  const selected = options.select ? select(root, options.select) : [];
  const { elements, omitted } = guessContent(root, selected);
  let text: string | undefined;
  return {
    elements,
    omitted,
    guessed: selected.length === 0,
    get text(): string {
      text ??= plainText(elements, omitted);
      return text;
    },
  };
}
