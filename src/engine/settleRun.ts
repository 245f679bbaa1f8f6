import { guardsRefresh } from '../model/blindSpots.js';
import { baseFailure } from './baseUrl.js';
import type { SpiderContext } from './SpiderContext.js';
import { ACCEPT_LOSS, lossMessage, tellShortfalls, unchosenLimits } from './shortfalls.js';

/** Judges the run as a whole, before the plugins finish. It throws for one that must not replace the last one's results. */
export async function settleRun(context: SpiderContext, complete: boolean): Promise<void> {
  const { store, settings } = context;
  const { lossMax } = settings;
  if (store.state.previousRun > 0 && store.state.tally.changes.changed && guardsRefresh(lossMax))
    await store.write('findWalls', []);
  const failure = await baseFailure(context);
  if (failure !== undefined) {
    await store.write('setPhase', ['baseFailed']);
    throw new Error(store.state.tally.walledCopies ? `${failure}. The last results are kept. ${ACCEPT_LOSS}` : failure);
  }
  const wasCut = unchosenLimits(context).length > 0;
  await (complete ? store.write('sweep', [{ lossMax, wasCut }]) : store.write('setPhase', ['paused']));
  tellShortfalls(context);
  if (store.state.loss) throw new Error(lossMessage(store.state.loss, lossMax));
  await store.write('foldTwins', []);
}
