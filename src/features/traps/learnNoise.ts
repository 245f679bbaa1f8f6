import type { FeatureHost } from '../../engine/Feature.js';
import { sampleNoise } from '../../html/signature/Noise.js';
import { type NoisyPage, STATEMENTS } from './slots.js';

/** Fetches the pages again, one by one, until what has changed in them is known as the site's noise. */
export async function learnNoise(host: FeatureHost, pages: NoisyPage[]): Promise<void> {
  for (const { request, statements } of pages) {
    const again = STATEMENTS.in((await host.readOutsideCrawl(request))?.visit.parseResult);
    const { id, site } = request;
    if (!again || (await host.command<boolean>('noise', { id, site, sample: sampleNoise(statements, again) }))) return;
  }
}
