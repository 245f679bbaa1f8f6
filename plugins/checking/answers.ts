import type { Resource } from '../../src/index.js';
import type { Fault } from './faults.js';

const GONE = [404, 410];
/** Timeouts, and "too many requests". */
const NOT_NOW = [408, 429, 504];
/** Bot challenges come as 503, and Cloudflare sends 520 when the server behind it hangs up. */
const SERVER_REFUSALS = [503, 520];

/** Browsers fetch or remember a certificate that the server leaves out, and put up with some old servers. */
const TLS_THAT_BROWSERS_ACCEPT =
  /unable to verify the first certificate|unable to get (local )?issuer certificate|legacy renegotiation|dh key too small/i;

/** When a site is down, it is the request for its robots.txt that finds out. */
const ROBOTS_PREAMBLE = /^robots\.txt could not be fetched[^:]*: /;

/** Sites turn robots away with any 4xx, such as 400, 406 and 418, and with statuses of their own, such as 999. */
function mayBeRefusal(status: number): boolean {
  return status >= 600 || SERVER_REFUSALS.includes(status) || (status >= 400 && status < 500 && !GONE.includes(status));
}

function statusVerdict(status: number, baseSite: boolean): Fault['verdict'] {
  return NOT_NOW.includes(status) || (!baseSite && mayBeRefusal(status)) ? 'unverifiable' : 'broken';
}

/** Judges the last response to a link. `skipped` is for what the configuration chose not to request. */
export function judgeAnswer({ state, status, cause, reason, baseSite }: Resource): Fault | 'ok' | 'skipped' {
  if (status !== null && status < 300 && (state !== 'FETCH_ERROR' || cause === 'size')) return 'ok';
  const fault = (verdict: Fault['verdict'], why = reason ?? 'not fetched'): Fault => ({ verdict, status, reason: why });
  const unreachable = reason?.replace(ROBOTS_PREAMBLE, '');
  switch (cause) {
    case 'rule':
    case 'nofollow':
    case 'action':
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
    case 'tls':
      return fault(TLS_THAT_BROWSERS_ACCEPT.test(reason ?? '') ? 'unverifiable' : 'broken', unreachable);
    case 'protocol':
      // With a status, the response was read: it redirects to a malformed URL.
      return fault(status !== null && status >= 300 ? 'broken' : 'unverifiable', unreachable);
    case 'refused':
    case 'redirects':
      return fault('broken', unreachable);
    default:
      return fault('unverifiable');
  }
}
