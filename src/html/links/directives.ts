import { productToken } from '../../model/productToken.js';
import type { RobotsMeta } from './findings.js';

/** A colon after one of these introduces a value; after any other word, that word names a crawler. */
const WITH_VALUE = new Set(['max-snippet', 'max-image-preview', 'max-video-preview', 'unavailable_after']);

function holdsNofollow(directives: string): boolean {
  return directives
    .toLowerCase()
    .split(/[,;]/)
    .some((directive) => /(?:^|\s)(?:nofollow|none)(?:\s|$)/.test(directive.split(':')[0]));
}

/** A crawler's name holds until the next name, or the end of its header. */
function headerSaysNofollow(header: string, token: string): boolean {
  let applies = true;
  for (const item of header.toLowerCase().split(',')) {
    const prefix = /^\s*([\w*-]+)\s*:/.exec(item);
    const named = prefix !== null && !WITH_VALUE.has(prefix[1]);
    if (named) applies = [token, 'robots', '*'].includes(prefix[1]);
    if (applies && holdsNofollow(named ? item.slice(prefix[0].length) : item)) return true;
  }
  return false;
}

/** Whether a page's meta elements or its X-Robots-Tag header ask this crawler not to follow its links. */
export function saysNofollow(metas: readonly RobotsMeta[], header: string | undefined, userAgent: string): boolean {
  const token = productToken(userAgent);
  if (metas.some(({ name, content }) => (name === 'robots' || name === token) && holdsNofollow(content))) return true;
  return header?.split('\n').some((line) => headerSaysNofollow(line, token)) ?? false;
}
