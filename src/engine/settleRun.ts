import type { Account } from '../api/events.js';
import { takeAccount } from './account.js';
import type { CrawlPart } from './Feature.js';
import { acceptLoss } from './gapMessage.js';
import { JobNeeds } from './JobNeeds.js';
import { reportOmissions } from './omissions.js';
import type { Pipeline } from './Pipeline.js';
import type { SpiderContext } from './SpiderContext.js';

/** Ends a run whose results are not to replace the last one's. The next run asks for every page again. */
export async function reject({ store }: Pick<SpiderContext, 'store'>, why: string): Promise<never> {
  await store.write('setPhase', ['rejected']);
  throw new Error(why);
}

/**
 * Judges the run as a whole, before the plugins finish. Throws if the run is rejected. A run that is `complete` may
 * still ask the site for some pages.
 */
export async function settleRun(
  context: SpiderContext,
  { parts, statusOf }: Pick<Pipeline, 'parts' | 'statusOf'>,
  complete: boolean,
  onAccount: (account: Account) => void,
): Promise<void> {
  const { store, starts, sink, acceptsAnyChange } = context;
  for (const part of parts) await part.review?.();
  const failure = await starts.failure(context);
  if (failure !== undefined) {
    await reject(
      context,
      store.state.tally.blockedCopies
        ? `${failure}. The last results are kept. ${acceptLoss(sink !== undefined)}`
        : failure,
    );
  }
  const accounts = await takeAccount(context, complete ? statusOf : undefined);
  onAccount(accounts.account);

  const { wasCut, traps } = accounts;
  const policy = {
    acceptsAnyChange,
    keepsContent: new JobNeeds(context).keepsContent,
    wasCut,
    metTrap: traps.total > 0,
  };
  const sweep: Required<CrawlPart>['sweep'] =
    parts.find((part) => part.sweep)?.sweep ?? (() => store.write('sweep', [policy]).then(() => undefined));
  const rejection = complete ? await sweep(policy) : void (await store.write('setPhase', ['paused']));
  await reportOmissions(context, parts, accounts);
  if (rejection !== undefined) throw new Error(rejection);
  for (const part of parts) await part.conclude?.();
}
