import { setTimeout as sleep } from 'node:timers/promises';
import type { Look } from './inPage/watchPage.js';
import type { Pending } from './Pending.js';

const LOOK_MS = 100;
/** How long nothing must happen: on a page with work that cannot be watched, and on one that looks unfinished. */
const UNSEEN_QUIET_MS = 250;
const UNFINISHED_QUIET_MS = 1500;
/** A page that looks finished and goes on changing is taken after this long: without requests, and with them. */
const MOST_RESTLESS_MS = 2000;
const MOST_BUSY_MS = 10_000;

export interface Settling {
  /** Undefined while the page is between two documents. */
  look(runsTimer: boolean): Promise<Look | undefined>;
  pending: Pending;
  timeoutMs: number;
}

export interface Settled {
  look: Look | undefined;
  /** Set if it was cut short, with the URL that it still waited for, if any. */
  cut?: { awaited: string | undefined };
}

/** Waits until a page has no request, timer or task left that could add to it. Waits for a site's pace do not count. */
export async function settle({ look: lookAt, pending, timeoutMs }: Settling): Promise<Settled> {
  let last: Look | undefined;
  let [largest, spentMs, finishedMs, offlineMs] = [0, 0, 0, 0];
  let activeAt = performance.now();
  let runsTimer = false;
  for (;;) {
    const startedAt = performance.now();
    await pending.idle(last?.isUnfinished ?? true, LOOK_MS);
    const begun = pending.begun;
    const look: Look | undefined = await lookAt(runsTimer);
    const awaited = pending.awaited(look?.isUnfinished ?? true);
    const usedNetwork = awaited !== undefined || pending.begun !== begun;
    const isActive = usedNetwork || !look?.isParsed || look.size !== last?.size;
    if (look && look.size > largest) pending.contentGrew();
    largest = Math.max(largest, look?.size ?? 0);
    last = look;
    runsTimer = !usedNetwork && look?.hasTimer === true && look.isParsed;

    if (isActive) activeAt = performance.now();
    else if (look) {
      const unseenMs = look.worksUnseen ? UNSEEN_QUIET_MS : 0;
      const quietMs = look.isUnfinished && !runsTimer ? UNFINISHED_QUIET_MS : unseenMs;
      const leftMs = activeAt + quietMs - performance.now();
      if (leftMs <= 0 && !runsTimer) return { look };
      if (leftMs > 0) await sleep(Math.min(leftMs, LOOK_MS / 4));
    }
    // A timer may be the deadline of work that is still going on.
    if (look?.worksUnseen && performance.now() - activeAt < UNSEEN_QUIET_MS) runsTimer = false;

    const ms = awaited?.stage === 'turn' ? 0 : performance.now() - startedAt;
    spentMs += ms;
    finishedMs = look?.isUnfinished === false ? finishedMs + ms : 0;
    offlineMs = usedNetwork || runsTimer || look?.isUnfinished !== false ? 0 : offlineMs + ms;
    if (offlineMs > MOST_RESTLESS_MS) return { look };
    if (spentMs > timeoutMs || finishedMs > MOST_BUSY_MS) return { look, cut: { awaited: awaited?.url } };
  }
}
