// What stands in for content until a script has run.
import { holdsAny, spells, spellsInAnyCase } from '../../links/assembly/bytes';
import { attributeAt, attributeCount } from '../../links/assembly/tokenizer';

const MOST_PLACEHOLDER_BYTES: usize = 120;

function saysLoading(at: usize): bool {
  switch (load<u8>(at) | 0x20) {
    case 0x63:
      return spellsInAnyCase(at, 'chargement') || spellsInAnyCase(at, 'cargando');
    case 0x6c:
      return spellsInAnyCase(at, 'loading') || spellsInAnyCase(at, 'laden') || spells(at + 1, '\xc3\xa4dt');
    case 0x6f:
      return spellsInAnyCase(at, 'one moment');
    case 0x70:
      return spellsInAnyCase(at, 'please wait');
    default:
      // 加载中
      return spells(at, '\xe5\x8a\xa0\xe8\xbd\xbd\xe4\xb8\xad');
  }
}

function asksForScripts(start: usize, end: usize): bool {
  if (!holdsAny(start, end, 0x4a, 0x6a, 0x6a)) return false;
  for (let at = start + 'enable '.length; at < end; at++) {
    if ((load<u8>(at) | 0x20) !== 0x6a || !spellsInAnyCase(at, 'javascript')) continue;
    if (spellsInAnyCase(at - 7, 'enable ') || spellsInAnyCase(at - 8, 'require ')) return true;
    if (spellsInAnyCase(at - 9, 'requires ')) return true;
  }
  return false;
}

/** The range has no white space at its ends. */
export function isPlaceholderText(start: usize, end: usize): bool {
  return end - start <= MOST_PLACEHOLDER_BYTES && (saysLoading(start) || asksForScripts(start, end));
}

/** Whether a value of the current tag names a spinner or a logo. */
export function isPlaceholderImage(): bool {
  for (let index = 0; index < attributeCount(); index++) {
    for (let at = attributeAt(index).start; at < attributeAt(index).end; at++) {
      const initial = load<u8>(at) | 0x20;
      if (initial === 0x6c && (spellsInAnyCase(at, 'logo') || startsLoad(at))) return true;
      if (initial === 0x73 && (spellsInAnyCase(at, 'spin') || spellsInAnyCase(at, 'splash'))) return true;
    }
  }
  return false;
}

/** `loader` and `loading`, but not the folder `uploads`. */
function startsLoad(at: usize): bool {
  return spellsInAnyCase(at, 'loader') || spellsInAnyCase(at, 'loading');
}
