import { Token } from '../html/codes';
import { Name } from '../html/Name';
import { groups, IN_HEAD, RAW_TEXT } from './groups';
import { sourceStart } from './source';
import { findAttribute, nextToken, skipRawText, tagName, tokenStart } from './tokenizer';

let pastHead = false;

export function startPrescan(): void {
  pastHead = false;
}

/**
 * Moves to the next `<meta>` that may name an encoding, in the head or the first `leastBytes`. Returns
 * `START_TAG` there, with `END_TAG` at the end of that part, and with `FINISHED` if the document ends before.
 */
export function nextEncodingMeta(leastBytes: usize): Token {
  for (let token = nextToken(false); token !== Token.FINISHED; token = nextToken(false)) {
    if (pastHead && tokenStart - sourceStart >= leastBytes) return Token.END_TAG;
    if (token !== Token.START_TAG) continue;
    const name = tagName();
    if (groups.has(RAW_TEXT, name)) skipRawText(name);
    else if (!groups.has(IN_HEAD, name)) pastHead = true;
    else if (name === Name.META && (findAttribute(Name.CHARSET) || findAttribute(Name.HTTP_EQUIV))) return token;
  }
  return Token.FINISHED;
}
