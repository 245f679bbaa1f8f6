import { CONFIGURED_COOKIES } from '../../model/fetching.js';
import type { CrawlState } from '../../model/rows.js';
import type { StoreReads, Transaction } from '../storage/Storage.js';

const GROUP = 'cookies';
/** The names that each of the latest versions changed, so that a node need not read the whole jar to catch up. */
const RECENT_GROUP = 'changed cookies';
const RECENT_VERSIONS = 256;

/**
 * Makes the configured cookies count as fresh, for after a run that may have been handed anonymous cookies in their
 * place.
 */
export async function renewConfiguredCookies(transaction: Transaction): Promise<void> {
  const names = [...(await transaction.values(GROUP)).keys()].filter((name) => name.startsWith(CONFIGURED_COOKIES));
  await transaction.saveValues(GROUP, new Map(names.map((name) => [name, '[]'])));
}

/** The cookie jar in the store, and which version of it this process has. */
export class StoredCookies {
  #version = 0;

  /** The cookies that an earlier process or another node has stored since this process last looked. */
  async changes(store: StoreReads, { cookieVersion }: CrawlState): Promise<Map<string, string>> {
    if (cookieVersion === this.#version) return new Map();
    return store.values(GROUP, await this.#changedUpTo(store, cookieVersion));
  }

  async save(transaction: Transaction, state: CrawlState, changes: Map<string, string>): Promise<void> {
    if (changes.size === 0) return;
    const slot = String(++state.cookieVersion % RECENT_VERSIONS);
    await transaction.saveValues(GROUP, changes);
    await transaction.saveValues(RECENT_GROUP, new Map([[slot, JSON.stringify([...changes.keys()])]]));
  }

  /** Call once the stored changes are taken in, and this process's own are committed. */
  seen({ cookieVersion }: CrawlState): void {
    this.#version = cookieVersion;
  }

  /** Undefined when any cookie may have changed. */
  async #changedUpTo(store: StoreReads, version: number): Promise<string[] | undefined> {
    const behind = version - this.#version;
    // Other processes commit on while this reads, and reuse the oldest slots.
    if (this.#version === 0 || behind > RECENT_VERSIONS / 2) return undefined;
    const slots = Array.from({ length: behind }, (_, index) => String((version - index) % RECENT_VERSIONS));
    return [...(await store.values(RECENT_GROUP, slots)).values()].flatMap((names) => JSON.parse(names));
  }
}
