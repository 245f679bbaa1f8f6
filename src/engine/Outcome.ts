import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Attempt } from '../features/login/Login.js';
import type { Job } from '../model/Job.js';
import type { SessionSigns, Visit } from '../model/Visit.js';
import type { Fetched } from '../spiders/sites/SiteSession.js';
import type { PageJob } from '../thinkers/protocol.js';

/** What fetching and reading a job came to. Nobody has been told of it yet. */
export interface Outcome {
  visit: Visit;
  fetched?: Fetched;
  signs?: SessionSigns;
  /** For the library's caller. */
  page?: [job: PageJob, body: Uint8Array];
}

/** An outcome as a login judges it. */
export function asAttempt(outcome: Outcome, job: Job, bodiesDir: string): Outcome & Attempt {
  const { visit, fetched, signs } = outcome;
  const redirectTo = typeof visit.result === 'string' ? null : visit.result.redirectTo;
  return {
    ...outcome,
    glance: fetched && { status: fetched.answer.status, redirectTo, signs },
    sentAt: fetched?.sentAt ?? 0,
    discard(): void {
      const file = fetched?.answer.kept?.file;
      if (file && file !== job.copy?.bodyFile) rmSync(join(bodiesDir, file), { force: true });
    },
  };
}
