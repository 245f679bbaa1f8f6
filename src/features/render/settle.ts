import { setTimeout as sleep } from 'node:timers/promises';
import { busyness } from './busyness.js';
import type { PageState } from './inPage/watchPage.js';
import type { PendingRequests } from './PendingRequests.js';

const PROBE_MS = 100;
/** How long a page must be quiet: if it has background work that cannot be watched, and if it looks unfinished. */
const BACKGROUND_QUIET_MS = 250;
const UNFINISHED_QUIET_MS = 1500;
const PATIENT_QUIET_MS = 4000;
/** How long a script that has arrived, and has changed nothing yet, is given to be compiled. */
const SCRIPT_QUIET_MS = 60;
/** A page that looks finished but keeps changing is read after this long: if it makes no requests, and if it does. */
const MOST_RESTLESS_MS = 2000;
const MOST_BUSY_MS = 10_000;

export interface Settling {
  /** Resolves to undefined while the page is between two documents. */
  probe(runsTimer: boolean): Promise<PageState | undefined>;
  pending: PendingRequests;
  timeoutMs: number;
  isPatient?: boolean;
}

export interface Settled {
  state: PageState | undefined;
  /** Whether time ran out. */
  cut?: true;
}

/**
 * Waits until a page has no request, timer or task left that could add content. Time in a site's queue does not count.
 */
export async function settle({ probe, pending, timeoutMs, isPatient }: Settling): Promise<Settled> {
  let last: PageState | undefined;
  let [largest, spentMs, finishedMs, offlineMs] = [0, 0, 0, 0];
  let activeAt = performance.now();
  let [changedAt, firedAt] = [activeAt, activeAt];
  let runsTimer = false;
  for (;;) {
    const startedAt = performance.now();
    await pending.idle(last?.isUnfinished ?? true, PROBE_MS);
    const begun = pending.begun;
    const state: PageState | undefined = await probe(runsTimer);
    const awaited = pending.awaited(state?.isUnfinished ?? true);
    const usedNetwork = awaited !== undefined || pending.begun !== begun;
    const hasChanged = state?.size !== last?.size;
    const isWorking = state?.tasks !== last?.tasks;
    const isActive = usedNetwork || !state?.isParsed || hasChanged || isWorking;
    if (hasChanged) changedAt = performance.now();
    if (state && state.size > largest) pending.contentGrew();
    largest = Math.max(largest, state?.size ?? 0);
    last = state;
    runsTimer = !usedNetwork && state?.hasTimer === true && state.isParsed;

    if (isActive) activeAt = performance.now();
    else if (state) {
      const scriptMs = pending.scriptEndedAt > changedAt ? SCRIPT_QUIET_MS : 0;
      const backgroundMs = state.hasBackgroundWork ? BACKGROUND_QUIET_MS : scriptMs;
      const unfinishedMs = isPatient ? PATIENT_QUIET_MS : UNFINISHED_QUIET_MS;
      const usualMs = state.isUnfinished && !runsTimer ? unfinishedMs : backgroundMs;
      const quietMs = usualMs && Math.min(timeoutMs / 2, usualMs * busyness());
      const leftMs = activeAt + quietMs - performance.now();
      if (leftMs <= 0 && !runsTimer) return { state };
      if (leftMs > 0) await sleep(Math.min(leftMs, PROBE_MS / 4));
    }
    if (!usedNetwork && !hasChanged && state?.isParsed === false) await sleep(PROBE_MS / 20);
    // A timer may be the deadline of work that is still going on.
    if (isWorking && performance.now() - firedAt < BACKGROUND_QUIET_MS) runsTimer = false;
    if (runsTimer) firedAt = performance.now();
    if (state?.hasBackgroundWork && performance.now() - activeAt < BACKGROUND_QUIET_MS) runsTimer = false;

    const ms = awaited?.stage === 'queued' ? 0 : performance.now() - startedAt;
    spentMs += ms;
    finishedMs = state?.isUnfinished === false && !awaited?.isEssential ? finishedMs + ms : 0;
    offlineMs = usedNetwork || runsTimer || !state?.isParsed || state.isUnfinished ? 0 : offlineMs + ms;
    if (offlineMs > MOST_RESTLESS_MS && offlineMs > MOST_RESTLESS_MS * busyness()) return { state };
    if (spentMs > timeoutMs || finishedMs > MOST_BUSY_MS) return { state, cut: true };
  }
}
