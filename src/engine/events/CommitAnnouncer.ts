import type { SpiderEvent } from '../../api/events.js';
import type { RecordLines } from '../../model/RecordBuffer.js';
import type { ChangedRows, Interest, Row } from '../../model/rows.js';
import type { StoredCrawl } from '../../store/storage/StoredCrawl.js';
import type { EventDispatcher } from './EventDispatcher.js';
import { hasGoodStatus, RowEvents } from './RowEvents.js';

/** Emitted records, by the id of their page. */
type Records = Map<number, RecordLines[] | undefined>;

/** Tells the listeners of each commit. */
export class CommitAnnouncer {
  readonly #events: RowEvents;

  constructor(
    private readonly dispatcher: EventDispatcher,
    private readonly crawl: StoredCrawl,
  ) {
    this.#events = new RowEvents(dispatcher.hears, (row) => crawl.resourceOf(row));
  }

  interest(): Interest {
    return this.#events.interest();
  }

  /** Resolves when the listeners have handled the commit's events. */
  async tell(changed: ChangedRows, records: Records = new Map()): Promise<void> {
    await this.dispatcher.publish(this.#discoveries(changed));
    await this.#tellByIds(changed.changedIds);
    const pages = changed.visited.filter(hasGoodStatus);
    if (!this.#events.needsLinks) return this.dispatcher.publish(this.#readings(pages, records));
    for await (const { row, links } of this.crawl.withLinks(pages)) {
      await this.dispatcher.publish(this.#events.reading(row, links, records.get(row.id) ?? []));
    }
  }

  async #tellByIds({ discovered, refused }: ChangedRows['changedIds']): Promise<void> {
    if (discovered.length + refused.length === 0) return;
    const { states, discoveries } = this.interest();
    for await (const rows of this.crawl.rowsWith(discoveries ? discovered : [])) {
      await this.dispatcher.publish(this.#events.discovery(rows));
    }
    const hearsRefusals = states.includes('FETCH_IGNORED') || states.includes('FETCH_FORBIDDEN');
    for await (const rows of this.crawl.rowsWith(hearsRefusals ? refused : [])) {
      await this.dispatcher.publish(this.#events.outcomes(rows.filter(({ grant }) => grant === 'none')));
    }
  }

  *#discoveries({ visited, newSites, discovered, refused }: ChangedRows): Iterable<SpiderEvent> {
    yield* this.#events.outcomes(visited);
    for (const row of newSites) yield* this.#events.site(row);
    yield* this.#events.discovery(discovered);
    yield* this.#events.outcomes(refused);
  }

  *#readings(pages: Row[], records: Records): Iterable<SpiderEvent> {
    for (const row of pages) yield* this.#events.reading(row, [], records.get(row.id) ?? []);
  }
}
