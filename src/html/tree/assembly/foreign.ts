// The rules inside SVG and MathML.
import { breaksOut, holdsHtml } from '../../links/assembly/foreignTags';
import { selfClosing } from '../../links/assembly/tokenizer';
import { Token } from '../../links/html/codes';
import { Name } from '../../links/html/Name';
import { Kind } from '../codes';
import { FOREIGN, groups, HOLDS_HTML, MISTAKABLE, SCOPE, SPECIAL } from './groups';
import { insertElement, insertText } from './insertion';
import { current, openAt, pop, popThrough, pushWithGroups, top } from './openElements';
import { AGAIN, DONE, decline, state, TEXT } from './state';

/** Whether the current element's own content is SVG or MathML. */
export function isInForeignContent(): bool {
  return (current().groups & (FOREIGN | HOLDS_HTML)) === FOREIGN;
}

export function openForeign(kind: Kind): void {
  const name = state.name;
  if (groups.has(MISTAKABLE, name)) decline();
  const element = insertElement(kind);
  if (selfClosing) return;
  const isHost = holdsHtml(name, kind);
  const isBoundary = isHost || (kind === Kind.MATH && name === Name.ANNOTATION_XML);
  pushWithGroups(element, FOREIGN | (isHost ? HOLDS_HTML : 0) | (isBoundary ? SCOPE | SPECIAL : 0));
}

function breakOut(): bool {
  while (isInForeignContent()) pop();
  return AGAIN;
}

function startsHtml(): bool {
  const parent = current().node;
  const name = state.name;
  if (parent.kind !== Kind.MATH) return current().is(HOLDS_HTML);
  if (parent.name === Name.ANNOTATION_XML) return current().is(HOLDS_HTML) || name === Name.SVG;
  return current().is(HOLDS_HTML) && name !== Name.MGLYPH && name !== Name.MALIGNMARK;
}

function startTag(): bool {
  if (startsHtml()) return AGAIN;
  if (breaksOut(state.name)) return breakOut();
  openForeign(current().node.kind);
  return DONE;
}

function endTag(): bool {
  if (state.name === Name.P || state.name === Name.BR) return breakOut();
  for (let place = top; openAt(place).is(FOREIGN); place--) {
    if (openAt(place).node.name === state.name) return !popThrough(place);
  }
  return AGAIN;
}

/** While the current element is foreign, this sees each token before the insertion mode. */
export function inForeignElement(): bool {
  if (state.token === Token.START_TAG) return startTag();
  if (state.token === Token.END_TAG) return endTag();
  if (state.token !== TEXT || !isInForeignContent()) return AGAIN;
  insertText(state.textStart, state.textEnd);
  return DONE;
}
