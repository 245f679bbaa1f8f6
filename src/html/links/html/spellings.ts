import { interned } from '../../../model/interned.js';
import { isSpace } from '../../../model/url/ascii.js';
import { Name } from './Name.js';

/** Each `Name` as a document spells it, in lower case. `Name.OTHER` is empty. */
export const SPELLINGS: readonly string[] = Array.from({ length: Name.COUNT }, (_, name) => Name[name])
  .join(' ')
  .toLowerCase()
  .replaceAll('_', '-')
  .replaceAll('$', ':')
  .split(' ')
  .with(Name.OTHER, '')
  .map(interned);

/** The name of the tag whose `<` is at `start`, in lower case. */
export function tagNameAt(bytes: Buffer, start: number): string {
  const first = start + (bytes[start + 1] === 0x2f ? 2 : 1);
  let end = first;
  while (end < bytes.length && !isSpace(bytes[end]) && bytes[end] !== 0x2f && bytes[end] !== 0x3e) end++;
  return bytes.toString('latin1', first, end).toLowerCase();
}
