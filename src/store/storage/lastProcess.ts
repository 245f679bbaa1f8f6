import type { Summary } from '../../api/events.js';
import type { TimelinePoint } from '../../model/TimelinePoint.js';
import { parseStored } from './damage.js';
import type { Storage } from './Storage.js';

const GROUP = 'last process';

/** What the last process to end in good order left for reports. Both are missing until one has. */
export interface LastProcess {
  summary?: Summary;
  timeline?: TimelinePoint[];
}

export function saveLastProcess(storage: Storage, values: Required<LastProcess>): Promise<void> {
  const texts = new Map(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]));
  return storage.transact((transaction) => transaction.saveValues(GROUP, texts));
}

export async function readLastProcess(storage: Storage): Promise<LastProcess> {
  const texts = await storage.read((store) => store.values(GROUP));
  return Object.fromEntries([...texts].map(([name, text]) => [name, parseStored(text)]));
}
