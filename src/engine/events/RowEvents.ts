import type { EventType, SiteInfo, SpiderEvent } from '../../api/events.js';
import type { Link, Resource } from '../../api/records.js';
import { isFailedProbe, isGuessedSitemap } from '../../model/flags.js';
import type { RecordLines } from '../../model/RecordBuffer.js';
import type { Interest, Row } from '../../model/rows.js';
import { addressesIn } from '../../model/url/addressesIn.js';

type OutcomeType = 'ResourceFetched' | 'ResourceFetchError' | 'ResourceForbidden' | 'ResourceIgnoredForFetching';

const OUTCOME: Record<Row['state'], OutcomeType | undefined> = {
  DISCOVERED: undefined,
  FETCH_IGNORED: 'ResourceIgnoredForFetching',
  FETCH_FORBIDDEN: 'ResourceForbidden',
  FETCH_ERROR: 'ResourceFetchError',
  FETCHED: 'ResourceFetched',
  PARSE_IGNORED: 'ResourceFetched',
  PARSE_ERROR: 'ResourceFetched',
  PARSED: 'ResourceFetched',
};

const READING: Partial<Record<Row['state'], 'ResourceParsed' | 'ResourceIgnoredForParsing'>> = {
  PARSE_IGNORED: 'ResourceIgnoredForParsing',
  PARSE_ERROR: 'ResourceParsed',
  PARSED: 'ResourceParsed',
};

const DISCOVERIES = ['FolderDiscovered', 'ResourceDiscovered', 'EMailAddressDiscovered'] as const;

export function hasGoodStatus({ status }: Row): boolean {
  return status !== null && status < 400;
}

/** Builds the events that a row stands for, and only the types that have a listener. */
export class RowEvents {
  readonly #folders = new Set<string>();
  readonly #addresses = new Set<string>();

  constructor(
    private readonly hears: (type: EventType) => boolean,
    private readonly resourceOf: (row: Row) => Resource,
  ) {}

  get needsLinks(): boolean {
    return this.hears('ResourceReferenceDiscovered') || this.hears('EMailAddressReferenceDiscovered');
  }

  /** The rows that can make an event that is heard. */
  interest(): Interest {
    const hearsContent = this.needsLinks || this.hears('RecordEmitted');
    const isHeard = (state: Row['state']): boolean =>
      hearsContent || [OUTCOME[state], READING[state]].some((type) => type && this.hears(type));
    return {
      states: (Object.keys(OUTCOME) as Row['state'][]).filter(isHeard),
      discoveries: DISCOVERIES.some(this.hears),
    };
  }

  *site(row: Row): Iterable<SpiderEvent> {
    if (this.hears('SiteDiscovered')) yield { type: 'SiteDiscovered', site: this.#siteOf(row) };
  }

  *discovery(rows: Row[]): Iterable<SpiderEvent> {
    const [folders, resources, addresses] = DISCOVERIES.map(this.hears);
    for (const row of rows) {
      if (isGuessedSitemap(row.flags)) continue;
      if (folders && row.site !== '') yield* this.#newFolders(row);
      if (resources) yield { type: 'ResourceDiscovered', resource: this.resourceOf(row) };
      if (addresses) yield* this.#newAddresses(row);
    }
  }

  *outcomes(rows: Row[]): Iterable<SpiderEvent> {
    for (const row of rows) {
      const type = OUTCOME[row.state];
      if (type && this.hears(type) && !isFailedProbe(row)) yield { type, resource: this.resourceOf(row) };
    }
  }

  /** The events for what was found in a page, and last the event that the page has been read. */
  *reading(row: Row, links: Link[], records: RecordLines[]): Iterable<SpiderEvent> {
    let built: Resource | undefined;
    const resource = (): Resource => {
      built ??= this.resourceOf(row);
      return built;
    };
    const { malformed = [], malformedBase } = row.notes.copy?.run === row.run ? row.notes.copy : {};
    if (malformedBase !== undefined) yield { type: 'MalformedBaseURLFound', resource: resource(), href: malformedBase };
    for (const href of malformed) yield { type: 'MalformedURLFound', resource: resource(), href };
    for (const { to, kind } of links) {
      yield { type: 'ResourceReferenceDiscovered', resource: resource(), to, kind };
      for (const address of addressesIn(to)) {
        yield { type: 'EMailAddressReferenceDiscovered', resource: resource(), address };
      }
    }
    for (const [collection, lines] of records.length > 0 && this.hears('RecordEmitted') ? records : []) {
      if (collection.startsWith('.')) continue;
      for (const line of lines.split('\n')) {
        yield { type: 'RecordEmitted', resource: resource(), collection, record: JSON.parse(line) };
      }
    }
    const type = READING[row.state];
    if (type && this.hears(type)) yield { type, resource: resource() };
  }

  #siteOf(row: Row): SiteInfo {
    return { origin: new URL(row.site).origin, baseSite: this.resourceOf(row).baseSite };
  }

  *#newFolders(row: Row): Iterable<SpiderEvent> {
    const { origin, pathname } = new URL(row.url);
    for (let slash = pathname.indexOf('/', 1); slash > 0; slash = pathname.indexOf('/', slash + 1)) {
      const folder = origin + pathname.slice(0, slash + 1);
      if (this.#folders.has(folder)) continue;
      this.#folders.add(folder);
      yield { type: 'FolderDiscovered', site: this.#siteOf(row), folder };
    }
  }

  *#newAddresses({ url }: Row): Iterable<SpiderEvent> {
    for (const address of addressesIn(url)) {
      if (this.#addresses.has(address)) continue;
      this.#addresses.add(address);
      yield { type: 'EMailAddressDiscovered', address };
    }
  }
}
