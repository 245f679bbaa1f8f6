import type { AnyNode, Document, Element } from 'domhandler';
import { select } from '../select/index.js';
import { traverse } from '../select/tree.js';
import type { Box } from './Box.js';
import { type Byline, bylineOf } from './byline.js';
import { dropHidden } from './chrome.js';
import { guessContent } from './guess.js';
import { Outline, total } from './Outline.js';
import { plainText } from './plainText.js';
import { pairTabs } from './tabs.js';

export interface MainContentOptions {
  /** A selector for the content, in place of the guess. A page on which it matches nothing is still guessed. */
  select?: string;
}

/** A view of a page's tree, which it does not change. */
export interface MainContent extends Readonly<Byline> {
  /** In the page's order. None lies inside another. */
  readonly elements: readonly Element[];
  /** The nodes inside `elements` that are left out, each with all that it holds. */
  readonly omitted: ReadonlySet<AnyNode>;
  /** The label of each tab's panel. The tab itself is omitted. */
  readonly labels: ReadonlyMap<Element, string>;
  /** False where `select` chose the elements. */
  readonly guessed: boolean;
  /** A Chinese or Japanese character counts as one. */
  readonly words: number;
  /** On one line, with blocks set apart and white space collapsed. Made on first use. */
  readonly text: string;
}

function outermost(root: Document | Element, matches: Element[]): Element[] {
  const wanted = new Set<AnyNode>(matches);
  const found: Element[] = [];
  traverse(root, {
    head(node: AnyNode): 'skip' | undefined {
      if (!wanted.has(node)) return undefined;
      found.push(node as Element);
      return 'skip';
    },
  });
  return found;
}

function takeWhole(outline: Outline): Box[] {
  dropHidden(outline);
  return [outline.boxes[0]];
}

/** Finds what a page is about, without the navigation, banners and footers around it. */
export function mainContent(root: Document | Element, options: MainContentOptions = {}): MainContent {
  const selected = options.select ? outermost(root, select(root, options.select)) : [];
  const outlines = (selected.length > 0 ? selected : [root]).map((top) => new Outline(top));
  // A byline is read before the cuts, which drop it.
  const byline = bylineOf(selected.length > 0 ? new Outline(root) : outlines[0]);
  const labels = new Map(outlines.flatMap((outline) => (outline.boxes.length > 0 ? [...pairTabs(outline)] : [])));
  const choose = selected.length > 0 ? takeWhole : guessContent;
  const boxes = outlines.flatMap((outline) => (outline.boxes.length > 0 ? choose(outline) : []));
  const elements = boxes.map((box) => box.element);

  const omitted = new Set(outlines.flatMap((outline) => outline.omitted()));
  let text: string | undefined;
  return {
    elements,
    omitted,
    labels,
    ...byline,
    guessed: selected.length === 0,
    words: total(boxes, 'words'),
    get text(): string {
      text ??= plainText(elements, omitted);
      return text;
    },
  };
}
