import type { Account } from '../api/events.js';
import { REFRESH } from '../features/refresh/settings.js';
import type { SweepPolicy } from '../store/frontier/sweep.js';
import { takeAccount } from './account.js';
import { baseFailure } from './baseUrl.js';
import { Demand } from './Demand.js';
import { ACCEPT_LOSS } from './gapMessage.js';
import type { Pipeline } from './Pipeline.js';
import type { SpiderContext } from './SpiderContext.js';
import { lossMessage, tellShortfalls } from './shortfalls.js';

async function sweep({ store }: SpiderContext, pipeline: Pipeline, policy: SweepPolicy): Promise<void> {
  const { inDoubt } = await store.write('sweep', [policy]);
  if (inDoubt.length === 0) return;
  const answers = await Promise.all(inDoubt.map((job) => pipeline.askInDoubt(job)));
  await store.write('sweep', [{ ...policy, answers }]);
}

/**
 * Judges the run as a whole, before the plugins finish. It throws for one that must not replace the last one's results.
 * A run that is `complete` may still ask the site for some pages.
 */
export async function settleRun(
  context: SpiderContext,
  pipeline: Pipeline,
  complete: boolean,
  onAccount: (account: Account) => void,
): Promise<void> {
  const { store, settings } = context;
  const { lossMax } = settings.valuesOf(REFRESH);
  await pipeline.findWalls();
  const failure = await baseFailure(context);
  if (failure !== undefined) {
    await store.write('setPhase', ['baseFailed']);
    throw new Error(store.state.tally.walledCopies ? `${failure}. The last results are kept. ${ACCEPT_LOSS}` : failure);
  }
  const accounts = await takeAccount(context, complete ? (url) => pipeline.statusOf(url) : undefined);
  onAccount(accounts.account);
  const { wasCut, traps } = accounts;
  const policy = { lossMax, keepsContent: new Demand(context).keepsContent, wasCut, metTrap: traps.total > 0 };
  await (complete ? sweep(context, pipeline, policy) : store.write('setPhase', ['paused']));
  await tellShortfalls(context, accounts);
  if (store.state.loss) throw new Error(lossMessage(store.state.loss, lossMax, context));
  await store.write('foldTwins', []);
}
