import { ConfigError, messageOf } from '../../api/errors.js';
import type { Summary } from '../../api/events.js';
import type { CrawledPage } from '../../api/page.js';
import type { CrawlPlan } from './planCrawls.js';
import { streamPages } from './streamPages.js';

/** Each has its threads. */
const MOST_SITES = 8;

type Stream = AsyncGenerator<CrawledPage, string | undefined, undefined>;
type Step = { stream: Stream } & ({ result: IteratorResult<CrawledPage, string | undefined> } | { error: unknown });

/**
 * Gives the pages of several sites as they come. A site that fails does not stop the others: the end then throws.
 * `summaries` gets one for each site that has ended, in the order of the plans.
 */
export async function* sideBySide(
  plans: CrawlPlan[],
  summaries: Summary[],
): AsyncGenerator<CrawledPage, void, undefined> {
  const given = plans[0].signal;
  const stop = new AbortController();
  const abort = (): void => stop.abort(given?.reason);
  const ended: Summary[] = [];
  const problems: unknown[] = [];
  const open = new Set<Stream>();
  const steps: Step[] = [];
  let begun = 0;
  let wake = (): void => undefined;

  const advance = (stream: Stream): void => {
    const arrive = (step: Step): void => {
      steps.push(step);
      wake();
    };
    stream.next().then(
      (result) => arrive({ stream, result }),
      (error) => arrive({ stream, error }),
    );
  };
  const begin = (): void => {
    const index = begun++;
    const stream = streamPages({ ...plans[index], signal: stop.signal }, (summary) => {
      ended[index] = summary;
      summaries.splice(0, summaries.length, ...ended.filter(Boolean));
    });
    open.add(stream);
    advance(stream);
  };

  given?.throwIfAborted();
  given?.addEventListener('abort', abort);
  try {
    while (begun < plans.length || open.size > 0) {
      while (begun < plans.length && open.size < MOST_SITES) begin();
      if (steps.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      const step = steps.shift() as Step;
      given?.throwIfAborted();
      if ('result' in step && !step.result.done) {
        yield step.result.value;
        // Only now does the page count as delivered.
        advance(step.stream);
        continue;
      }
      open.delete(step.stream);
      const problem = 'error' in step ? step.error : step.result.value;
      if (problem instanceof ConfigError) throw problem;
      if (problem !== undefined) problems.push(problem);
    }
  } finally {
    given?.removeEventListener('abort', abort);
    stop.abort();
    await Promise.allSettled(Array.from(open, (stream) => stream.return(undefined)));
  }
  if (problems.length === 1 && problems[0] instanceof Error) throw problems[0];
  if (problems.length > 0) throw new Error(problems.map(messageOf).join('\n'));
}
