import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { STATEMENTS } from './slots.js';
import { statementsOf } from './statements.js';
import { urlPatternOf } from './urlPattern.js';

export default {
  inspect({ task: { url, depth, checkOnly }, document }, parseResult): void {
    const pattern = checkOnly ? undefined : urlPatternOf(url, depth);
    if (pattern) STATEMENTS.put(parseResult, statementsOf(document, url, pattern));
  },
} satisfies ThinkerPart;
