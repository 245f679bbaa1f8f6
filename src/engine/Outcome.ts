import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { FeatureData } from '../model/featureData.js';
import type { QueuedRequest } from '../model/QueuedRequest.js';
import type { Visit } from '../model/Visit.js';
import { releaseLinks } from '../model/Visit.js';
import type { Fetched } from '../spiders/sites/SiteSession.js';
import type { PageTask } from '../thinkers/protocol.js';

/** The result of fetching and reading a request, before it is committed or announced. */
export interface Outcome {
  visit: Visit;
  fetched?: Fetched;
  /** What the features found in the page, also in one that was refused. */
  features?: FeatureData;
  /** For the library's caller. */
  page?: [task: PageTask, body: Uint8Array, duplicateOf?: string];
}

function bodyFileOf(outcome: Outcome | undefined): string | undefined {
  return outcome?.fetched?.response.kept?.file;
}

/**
 * Frees the links and removes the kept body of an outcome that will not be committed. Equal bodies of one request share
 * a file, so `chosen` is the outcome that is to be committed in its place, if that has been fetched already.
 */
export function discard(outcome: Outcome, request: QueuedRequest, bodiesDir: string, chosen?: Outcome): void {
  releaseLinks(outcome.visit.parseResult);
  const file = bodyFileOf(outcome);
  if (file && file !== request.copy?.bodyFile && file !== bodyFileOf(chosen))
    rmSync(join(bodiesDir, file), { force: true });
}

export function redirectIn({ visit: { result } }: Outcome): string | undefined {
  return typeof result === 'string' ? undefined : (result.redirectTo ?? undefined);
}
