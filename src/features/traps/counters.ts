import { crc32 } from 'node:zlib';
import type { Reason } from '../../model/Reason.js';
import type { Budget } from '../../store/frontier/Scope.js';
import { JUDGE_KEY } from './settings.js';

/** Counters have short names, whatever the URL's length. */
export function counter(kind: string, name: string): string {
  return `${kind} ${crc32(name)} ${name.length}`;
}

export function budget(name: string, most: number, reason: Reason): Budget {
  return { counter: name, most, reason, key: JUDGE_KEY, cause: 'trap' };
}
