import { isNearlyUnlinked, titleOf } from '../../html/signature/pageSignature.js';
import { proseOf } from '../../html/signature/roughText.js';
import type { ThinkerPart } from '../../thinkers/ThinkerPart.js';
import { challengeInPage, refusalBy } from './challenges.js';

export default {
  inspect({ document }, parseResult): void {
    const body = document.utf8;
    if (!isNearlyUnlinked(body)) return;
    const html = body.toString('latin1');
    parseResult.refusal ??= refusalBy(challengeInPage(html, titleOf(html), () => proseOf(html)));
  },
} satisfies ThinkerPart;
