import { setTimeout as sleep } from 'node:timers/promises';
import type { PageState } from './inPage/watchPage.js';
import type { PendingRequests } from './PendingRequests.js';

const PROBE_MS = 100;
/** How long a page must be quiet: if it has background work that cannot be watched, and if it looks unfinished. */
const BACKGROUND_QUIET_MS = 250;
const UNFINISHED_QUIET_MS = 1500;
/** A page that looks finished but keeps changing is read after this long: if it makes no requests, and if it does. */
const MOST_RESTLESS_MS = 2000;
const MOST_BUSY_MS = 10_000;

export interface Settling {
  /** Resolves to undefined while the page is between two documents. */
  probe(runsTimer: boolean): Promise<PageState | undefined>;
  pending: PendingRequests;
  timeoutMs: number;
}

export interface Settled {
  state: PageState | undefined;
  /** Set if time ran out, with the URL that the page still waited for, if any. */
  cut?: { awaited: string | undefined };
}

/**
 * Waits until a page has no request, timer or task left that could add content. Time in a site's queue does not count.
 */
export async function settle({ probe, pending, timeoutMs }: Settling): Promise<Settled> {
  let last: PageState | undefined;
  let [largest, spentMs, finishedMs, offlineMs] = [0, 0, 0, 0];
  let activeAt = performance.now();
  let runsTimer = false;
  for (;;) {
    const startedAt = performance.now();
    await pending.idle(last?.isUnfinished ?? true, PROBE_MS);
    const begun = pending.begun;
    const state: PageState | undefined = await probe(runsTimer);
    const awaited = pending.awaited(state?.isUnfinished ?? true);
    const usedNetwork = awaited !== undefined || pending.begun !== begun;
    const isActive = usedNetwork || !state?.isParsed || state.size !== last?.size;
    if (state && state.size > largest) pending.contentGrew();
    largest = Math.max(largest, state?.size ?? 0);
    last = state;
    runsTimer = !usedNetwork && state?.hasTimer === true && state.isParsed;

    if (isActive) activeAt = performance.now();
    else if (state) {
      const backgroundMs = state.hasBackgroundWork ? BACKGROUND_QUIET_MS : 0;
      const quietMs = state.isUnfinished && !runsTimer ? UNFINISHED_QUIET_MS : backgroundMs;
      const leftMs = activeAt + quietMs - performance.now();
      if (leftMs <= 0 && !runsTimer) return { state };
      if (leftMs > 0) await sleep(Math.min(leftMs, PROBE_MS / 4));
    }
    // A timer may be the deadline of work that is still going on.
    if (state?.hasBackgroundWork && performance.now() - activeAt < BACKGROUND_QUIET_MS) runsTimer = false;

    const ms = awaited?.stage === 'queued' ? 0 : performance.now() - startedAt;
    spentMs += ms;
    finishedMs = state?.isUnfinished === false ? finishedMs + ms : 0;
    offlineMs = usedNetwork || runsTimer || state?.isUnfinished !== false ? 0 : offlineMs + ms;
    if (offlineMs > MOST_RESTLESS_MS) return { state };
    if (spentMs > timeoutMs || finishedMs > MOST_BUSY_MS) return { state, cut: { awaited: awaited?.url } };
  }
}
