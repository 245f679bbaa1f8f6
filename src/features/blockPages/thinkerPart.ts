import { isNearlyUnlinked } from '../../html/signature/pageSignature.js';

import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { challengeInPage, refusalBy } from './challenges.js';

export default {
  inspect({ document }, parseResult): void {
    if (!isNearlyUnlinked(document)) return;
    const html = document.utf8.toString('latin1');
    parseResult.refusal ??= refusalBy(challengeInPage(html, document.facts.title, () => document.pageText.prose));
  },
} satisfies ThinkerPart;
