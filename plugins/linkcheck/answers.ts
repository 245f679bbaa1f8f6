import type { Resource } from '../../src/index.js';
import type { Fault } from './findings.js';

/** How other sites turn a robot away, or say "not now". Bot challenges come as 403, 405, 429 and 503. */
const REFUSALS = [401, 403, 405, 407, 429, 451, 503];
const TIMEOUTS = [408, 504];
const TOO_MANY_REQUESTS = 429;
/** No standard has a status this high; some sites answer robots with 999. */
const FIRST_UNOFFICIAL_STATUS = 600;

/** When a site is down, it is the request for its robots.txt that finds out. */
const ROBOTS_PREAMBLE = /^robots\.txt could not be fetched[^:]*: /;

function statusVerdict(status: number, baseSite: boolean): Fault['verdict'] {
  if (status === TOO_MANY_REQUESTS || TIMEOUTS.includes(status)) return 'unverifiable';
  return !baseSite && (REFUSALS.includes(status) || status >= FIRST_UNOFFICIAL_STATUS) ? 'unverifiable' : 'broken';
}

/** Judges the last answer to a link. `skipped` is for what the configuration chose not to ask. */
export function judgeAnswer({ state, status, cause, reason, baseSite }: Resource): Fault | 'ok' | 'skipped' {
  if (status !== null && status < 300 && (state !== 'FETCH_ERROR' || cause === 'size')) return 'ok';
  const fault = (verdict: Fault['verdict'], why = reason ?? 'not fetched'): Fault => ({ verdict, status, reason: why });
  const unreachable = reason?.replace(ROBOTS_PREAMBLE, '');
  switch (cause) {
    case 'rule':
      return 'skipped';
    case 'size':
      return state === 'FETCH_ERROR' ? 'ok' : fault('unverifiable');
    case 'status':
      return fault(status === null ? 'unverifiable' : statusVerdict(status, baseSite));
    case 'dns':
      // The name server gave no answer, which says nothing of the name.
      return fault(reason?.includes('EAI_AGAIN') ? 'unverifiable' : 'broken', unreachable);
    case 'connection':
      return fault(baseSite ? 'broken' : 'unverifiable', unreachable);
    case 'timeout':
      return fault('unverifiable', unreachable);
    case 'refused':
    case 'tls':
    case 'protocol':
    case 'redirects':
      return fault('broken', unreachable);
    default:
      return fault('unverifiable');
  }
}
