import type { Document } from '../../html/links/Document.js';
import { Piece, Trait } from '../../html/signature/codes.js';
import { partsOf } from '../../model/url/parts.js';
import { patternByLength } from '../../model/url/stripParams.js';
import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { TOKENS, type Token } from './slots.js';
import { mayBeSessionId, SESSION_NAME } from './tokens.js';

const HOLDS_TOKEN = /=[\w,-]{10}/;

interface Sightings {
  values: Set<string>;
  links: Set<string>;
}

function tokensIn(document: Document, origin: string): Token[] {
  const text = document.pageText;
  const links = text.where(Trait.LINK);
  const byName = new Map<string, Sightings>();
  for (const index of links) {
    const href = text.get(index, Piece.HASH) === text.get(index, Piece.OPENING) ? '' : text.textOf(index);
    const url = HOLDS_TOKEN.test(href) ? document.target(href)?.url : undefined;
    if (!url?.startsWith(`${origin}/`)) continue;
    for (const [name, value] of partsOf(url).parameters) {
      if (!mayBeSessionId(name, value)) continue;
      const seen = byName.get(name) ?? { values: new Set(), links: new Set() };
      byName.set(name, { values: seen.values.add(value), links: seen.links.add(url) });
    }
  }
  const distinct = byName.size > 0 ? new Set(links.map((index) => text.get(index, Piece.HASH))).size : 0;
  return [...byName].flatMap(([name, seen]) => {
    const [value, other] = seen.values;
    const isOnMost = seen.links.size >= Math.max(2, distinct / 3);
    return other === undefined && (isOnMost || SESSION_NAME.test(name))
      ? { pattern: patternByLength(name, value), value, isShared: seen.links.size > 1 || /sess/i.test(name) }
      : [];
  });
}

export default {
  inspect({ task, document, mayHaveNoise }, parseResult): void {
    const tokens = mayHaveNoise && !task.checkOnly ? tokensIn(document, task.site) : [];
    const unknown = tokens.filter(({ pattern }) => !task.strippedParams?.includes(pattern));
    if (unknown.length === 0) return;
    TOKENS.put(parseResult, unknown);
    parseResult.needsExamining = true;
  },
} satisfies ThinkerPart;
