import type { Summary } from '../api/events.js';
import { ERRORS, FAILURES, WARNINGS } from '../model/RecordBuffer.js';
import { because, wordsOf } from '../model/reasons.js';
import { countsOf } from '../model/tally.js';
import { readMistakes } from '../store/storage/pluginMistakes.js';
import type { CrawlPart } from './Feature.js';
import { leftOutOf, limitsOf } from './omissions.js';
import type { SpiderContext } from './SpiderContext.js';

const MOST_WARNINGS = 20;

type ProcessFacts = Pick<Summary, 'outcome' | 'account' | 'elapsedMs' | 'requests' | 'bytes' | 'bottleneck'>;

/** What `think` reported is stored with its page, so it also counts after a resume and for an unchanged page. */
export async function collectPageProblems({
  crawl,
  store,
  failures,
  errors,
  log,
}: Pick<SpiderContext, 'crawl' | 'store' | 'failures' | 'errors' | 'log'>): Promise<void> {
  for await (const { message } of crawl.records<{ message: string }>(FAILURES)) failures.add(message);
  for await (const { message } of crawl.records<{ message: string }>(ERRORS)) errors.add(message);
  for (const message of await store.read(readMistakes)) errors.add(message);
  const warnings = new Set<string>();
  for await (const { message } of crawl.records<{ message: string }>(WARNINGS)) {
    if (warnings.size < MOST_WARNINGS) warnings.add(message);
  }
  for (const message of warnings) log.warn(message);
}

export function summaryOf(
  context: Pick<SpiderContext, 'crawl' | 'store' | 'failures' | 'errors' | 'output' | 'settings'>,
  parts: CrawlPart[],
  facts: ProcessFacts,
): Summary {
  const { tally, base, run } = context.store.state;
  const counts = countsOf(tally);
  const limits = limitsOf(context, parts);
  if (facts.outcome === 'limited' && context.settings.limit.timeMs !== null)
    limits.push({ reason: wordsOf(because('timeLimit')), count: counts.unvisited, example: base.url });
  const summary: Summary = {
    ...counts,
    ...facts,
    baseUrl: base.url,
    outDir: context.output.path,
    changes: run > 1 ? { new: 0, changed: 0, same: 0, gone: 0, ...tally.changes } : null,
    limits,
    leftOut: leftOutOf(context),
    failures: context.failures.list(),
    errors: context.errors.list(),
  };
  for (const part of parts) part.summarise?.(summary);
  return summary;
}
