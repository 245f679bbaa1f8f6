import type { Document } from 'domhandler';
import { select } from '../select/index.js';
import type { Branch } from '../tree/Branch.js';
import { Kind } from '../tree/codes.js';
import type { FlatTree } from '../tree/FlatTree.js';
import { type MainContentOptions, mainContent } from './index.js';
import { BLOCKS, UNREAD, words } from './tags.js';

/** A landmark with this much text is trusted: what the guess would still drop from it matters little. */
const LEAST_TRUSTED_LENGTH = 2000;
const CHROME = words('aside button dialog footer nav');
const AROUND_LANDMARK = words('aside button dialog footer head header nav');
/** Text outside a landmark counts as content only from this length on. */
const MOST_STRAY_LENGTH = 200;

const BREAK = -1;
const [INLINE, BLOCK, SKIPPED] = [1, 2, 3];

/** The text nodes below `top`, with a BREAK at each edge of a block. */
function piecesOf(tree: FlatTree, top: number, chrome: ReadonlySet<string>): number[] {
  const roles: number[] = [];
  const roleOf = (name: string): number =>
    UNREAD.has(name) || chrome.has(name) ? SKIPPED : BLOCKS.has(name) ? BLOCK : INLINE;
  const hidden = tree.numberOf('hidden');
  const pieces: number[] = [];
  const blockEnds: number[] = [];
  for (let node = top + 1, end = tree.after(top); node < end; node++) {
    while (blockEnds.length > 0 && blockEnds[blockEnds.length - 1] <= node) {
      blockEnds.pop();
      pieces.push(BREAK);
    }
    if (tree.kindOf(node) === Kind.TEXT) pieces.push(node);
    const name = tree.nameOf(node);
    if (name === 0) continue;
    roles[name] ??= roleOf(tree.spell(name));
    if (roles[name] !== INLINE) pieces.push(BREAK);
    if (roles[name] === SKIPPED || (hidden > 0 && tree.mayHave(node, hidden, ''))) node = tree.after(node) - 1;
    else if (roles[name] === BLOCK) blockEnds.push(tree.after(node));
  }
  return pieces;
}

/**
 * The main content's text on one line, for counting and comparing. A page's one `<main>` is taken at its word if it
 * holds a long text, which is then read from the page's bytes without making nodes. Else `mainContent` gives the text,
 * and is spared the rest of the page if that has next to no text.
 */
export function mainText(root: Document, options: MainContentOptions = {}): string {
  const [landmark, another] = options.select ? [] : select(root, 'main, [role=main]');
  // A page that parse5 has read has no flat tree.
  const { origin } = (landmark ?? {}) as Partial<Branch>;
  if (!origin || another) return mainContent(root, options).text;
  const { tree, node } = origin;
  const text = tree.lineOf(piecesOf(tree, node, CHROME));
  if (text.length >= LEAST_TRUSTED_LENGTH) return text;
  const beside = piecesOf(tree, 0, AROUND_LANDMARK).filter((piece) => piece < node || piece >= tree.after(node));
  return mainContent(text !== '' && tree.lineOf(beside).length < MOST_STRAY_LENGTH ? landmark : root).text;
}
