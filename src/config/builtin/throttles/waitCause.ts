import type { SiteThrottle } from '../../../api/throttle.js';
import { AdaptivePace } from './adaptive.js';
import { distributedLoad } from './distributedLoad.js';
import { simultaneousUsers } from './simultaneousUsers.js';

/** `refusals` and `latency` are the server's doing. `ownThrottle` is a user's, whose reasons are unknown. */
export type WaitCause = 'interval' | 'thinkTime' | 'refusals' | 'latency' | 'ownThrottle';

/** Why `pace`, which `throttle` created, makes a site's next request wait. */
export function waitCauseOf(throttle: unknown, pace: SiteThrottle | undefined): WaitCause {
  if (pace instanceof AdaptivePace) return pace.cause;
  if (throttle === distributedLoad) return 'interval';
  return throttle === simultaneousUsers ? 'thinkTime' : 'ownThrottle';
}
