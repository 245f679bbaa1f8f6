import { Name } from '../html/Name';
import { CLOSE, DASH, find, isLetter, isSpace, OPEN, SLASH, spells } from './bytes';
import { knownName } from './names';
import { sourceEnd } from './source';

function namesAt(start: usize, name: Name): bool {
  let end = start;
  while (isLetter(load<u8>(end))) end++;
  const next = load<u8>(end);
  return end < sourceEnd && (next === CLOSE || next === SLASH || isSpace(next)) && knownName(start, end) === name;
}

function closesAt(at: usize, name: Name): bool {
  return load<u8>(at, 1) === SLASH && namesAt(at + 2, name);
}

/** After `<!--`, a script may hold a whole `<script></script>`. Returns the place of `-->` or of the end tag. */
function escapedScriptEnd(from: usize): usize {
  let nested = false;
  for (let at = from; at < sourceEnd; at++) {
    if (load<u8>(at) === DASH && spells(at, '-->')) return at;
    if (load<u8>(at) !== OPEN) continue;
    if (closesAt(at, Name.SCRIPT)) {
      if (!nested) return at;
      nested = false;
    } else if (namesAt(at + 1, Name.SCRIPT)) nested = true;
  }
  return sourceEnd;
}

/** Where the text of the element `name`, which begins at `from`, ends. */
export function rawTextEnd(from: usize, name: Name): usize {
  let at = name === Name.PLAINTEXT ? sourceEnd : find(from, OPEN);
  while (at < sourceEnd && !closesAt(at, name)) {
    const escaped = name === Name.SCRIPT && spells(at, '<!--');
    at = find(escaped ? escapedScriptEnd(at + 2) : at + 1, OPEN);
  }
  return min(at, sourceEnd);
}

/** Where the comment whose `<!--` is at `start` ends, after its `>`. */
export function commentEnd(start: usize): usize {
  for (let at = find(start + 4, CLOSE); at < sourceEnd; at = find(at + 1, CLOSE)) {
    if (spells(at - 2, '--') || (at >= start + 7 && spells(at - 3, '--!'))) return at + 1;
  }
  return sourceEnd;
}
