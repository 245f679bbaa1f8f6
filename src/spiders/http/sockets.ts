import { execSync } from 'node:child_process';
import type { LookupAddress } from 'node:dns';
import { connect, type Socket } from 'node:net';
import { codeOf } from '../../api/errors.js';
import { because } from '../../model/reasons.js';
import { FetchError } from '../faults.js';
import { connectWithSharedBuffer } from './sharedBuffer.js';

/** RFC 8305 5. */
const ATTEMPT_DELAY_MS = 250;
const NO_ROUTE = /^E(NETUNREACH|ADDRNOTAVAIL|AFNOSUPPORT)$/;
const OPTIONS = { noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000, highWaterMark: 64 << 10 };

/** Of the process's open files, so many are left to the store, the threads and the requests under way. */
const RESERVED_FILES = 192;
const MOST_DEFAULT_THREADS = 4;
const LEAST_KEPT = 16;

let openSockets = 0;
let mostKept: number | undefined;

function openFileLimit(): number {
  try {
    return Number(execSync('ulimit -n', { stdio: 'pipe' })) || Number.POSITIVE_INFINITY;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}

/** Whether this thread has its share of the files that the process may open, so that no more connections may idle. */
export function hasTooManySockets(): boolean {
  if (openSockets <= LEAST_KEPT) return false;
  mostKept ??= (openFileLimit() - RESERVED_FILES) / MOST_DEFAULT_THREADS;
  return openSockets > mostKept;
}

/** Tries the addresses, IPv4 and IPv6 alternately. Node's `autoSelectFamily` would abort each attempt at the next. */
export function firstToConnect(
  addresses: LookupAddress[],
  port: number,
  timeout: number,
  isForUndici: boolean,
): Promise<Socket> {
  const other = addresses.filter(({ family }) => family !== addresses[0].family);
  const waiting = addresses.filter((one) => !other.includes(one)).flatMap((one) => [one, ...other.splice(0, 1)]);
  waiting.push(...other);
  const attempts = new Set<Socket>();
  let failure: Error | undefined;
  return new Promise((resolve, reject) => {
    const end = (winner?: Socket, error?: Error): void => {
      clearTimeout(deadline);
      clearInterval(stagger);
      for (const socket of attempts) if (socket !== winner) socket.destroy();
      attempts.clear();
      if (winner) resolve(winner);
      else reject(error);
    };
    const tryNext = (): void => {
      const host = waiting.shift()?.address;
      if (host === undefined) return;
      const socket = (isForUndici ? connectWithSharedBuffer : connect)({ ...OPTIONS, host, port });
      attempts.add(socket);
      openSockets++;
      socket.once('close', () => openSockets--).once('connect', () => end(socket));
      socket.on('error', (error) => {
        if (!attempts.delete(socket)) return;
        if (!failure || NO_ROUTE.test(codeOf(failure) ?? '')) failure = error;
        tryNext();
        if (attempts.size === 0) end(undefined, failure);
      });
    };
    const expire = (): void => end(undefined, new FetchError('timeout', because('connectTimeout'), true));
    const deadline = setTimeout(expire, timeout);
    const stagger = setInterval(tryNext, ATTEMPT_DELAY_MS);
    tryNext();
  });
}
