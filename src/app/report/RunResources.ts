import type { Resource, ResourceState } from '../../api/records.js';
import type { StoredCrawl } from '../../store/storage/StoredCrawl.js';
import type { AliasRow, ChangeRow, LeftOutRow, PageFacts, ResourceRow } from './client/data.js';

const UNANSWERED: Partial<Record<ResourceState, string>> = {
  DISCOVERED: 'waiting',
  FETCH_IGNORED: 'left out',
  FETCH_FORBIDDEN: 'left out',
};

const CHANGE_ORDER = ['changed', 'new', 'gone'];

/** A redirect loop or a block page has failed, whatever its status says. */
function statusOf({ state, status }: Resource): string {
  if (state === 'FETCH_ERROR') return status !== null && status >= 400 ? String(status) : 'failed';
  return UNANSWERED[state] ?? String(status);
}

function isTrouble({ state, depth, referrer }: Resource): boolean {
  return (
    state === 'FETCH_ERROR' || state === 'PARSE_ERROR' || (state === 'FETCH_FORBIDDEN' && depth === 0 && !referrer)
  );
}

/** The URLs that this run has reached, as the report's rows. Everything else in a report names them by their index. */
export class RunResources {
  readonly rows: ResourceRow[] = [];
  readonly leftOut: LeftOutRow[] = [];
  readonly changes: ChangeRow[] = [];
  /** By index: the resources that failed or could not be read, and starting points that are forbidden. */
  readonly troubles = new Map<number, Resource>();
  /** By index: where each redirect leads. */
  readonly redirects = new Map<number, string>();
  /**
   * By index: the store's id of each resource that this run has read. Any other's stored links are an earlier run's.
   */
  readonly readIds = new Map<number, number>();
  readonly indexById: (number | undefined)[] = [];
  /** By index: what an audit has read on the page. */
  readonly facts: Record<number, PageFacts> = {};
  /** How many URLs each limit or trap has left out. */
  readonly limits = new Map<string, number>();
  /** By index: the URL of the page that each duplicate repeats. */
  readonly duplicates = new Map<number, string>();
  readonly #indexByUrl = new Map<string, number>();

  private constructor(readonly origin: string) {}

  static async of(crawl: StoredCrawl): Promise<RunResources> {
    const resources = new RunResources(new URL(crawl.baseUrl).origin);
    for await (const rows of crawl.rowBatches())
      for (const row of rows) resources.#add(row.id, crawl.resourceOf(row), crawl.run > 1);
    resources.changes.sort(([, a], [, b]) => CHANGE_ORDER.indexOf(a) - CHANGE_ORDER.indexOf(b));
    return resources;
  }

  /** The base site's URLs are shown without its origin. */
  short(url: string): string {
    return url.startsWith(`${this.origin}/`) ? url.slice(this.origin.length) : url;
  }

  shortenIn(text: string): string {
    return text.replaceAll(`${this.origin}/`, '/');
  }

  indexOf(url: string): number | undefined {
    return this.#indexByUrl.get(url.startsWith('/') ? this.origin + url : url);
  }

  /** The canonicals are known only once a job's facts have been read. */
  get aliases(): AliasRow[] {
    const canonicals = Object.entries(this.facts).map(([index, [, , canonical]]): [number, string] => [
      Number(index),
      canonical,
    ]);
    const rowsOf = (pairs: Iterable<[number, string]>, kind: AliasRow[2]): AliasRow[] =>
      [...pairs].flatMap(([index, url]): AliasRow[] => {
        const other = this.indexOf(url);
        return other === undefined || other === index ? [] : [[index, other, kind]];
      });
    return [
      ...rowsOf(this.duplicates, 'duplicate'),
      ...rowsOf(this.redirects, 'redirect'),
      ...rowsOf(canonicals, 'canonical'),
    ];
  }

  #add(id: number, resource: Resource, isRefresh: boolean): void {
    if (resource.stale) return;
    const { state, mime, size, timeMs, depth, reason, cause, redirectTo, referrer, change, method, duplicateOf } =
      resource;
    const [index, url, status] = [this.rows.length, this.short(resource.url), statusOf(resource)];
    const notes = [method !== 'GET' && method, reason, duplicateOf && `a copy of ${duplicateOf}`];
    this.rows.push([url, status, mime ?? '', size, timeMs, depth, this.shortenIn(notes.filter(Boolean).join(': ')), 0]);
    this.indexById[id] = index;
    if (!this.#indexByUrl.has(resource.url)) this.#indexByUrl.set(resource.url, index);
    if (redirectTo !== null) this.redirects.set(index, redirectTo);
    if (duplicateOf !== null) this.duplicates.set(index, duplicateOf);
    if (state !== 'DISCOVERED' && !state.startsWith('FETCH_')) this.readIds.set(index, id);
    if (isTrouble(resource)) this.troubles.set(index, resource);
    if (isRefresh && change && change !== 'same') this.changes.push([index, change]);
    if (reason !== null && state in UNANSWERED) this.leftOut.push([index, this.short(referrer ?? '')]);
    if (reason !== null && (cause === 'limit' || cause === 'trap'))
      this.limits.set(reason, (this.limits.get(reason) ?? 0) + 1);
  }
}
