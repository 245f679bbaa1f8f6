import type { Resource } from '../../src/index.js';
import { judgeAnswer } from './answers.js';
import { Hosting } from './Hosting.js';
import { ignoredBy } from './ignore.js';
import type { CheckConfig } from './settings.js';

const hosting = new Hosting(null);

/** A broken page is a finding. One of the site's own that could not be verified leaves its links unchecked. */
export function reports(resource: Resource, config: Pick<CheckConfig, 'ignore'>): boolean {
  if (!resource.baseSite || ignoredBy(config)(resource.url) || hosting.isProviderPath(resource.url)) return true;
  const answer = judgeAnswer(resource);
  return typeof answer === 'object' && answer.verdict === 'broken';
}
