import type { Resource } from '../../src/index.js';
import type { Collector, Place } from './Collector.js';
import { compareText } from './faults.js';
import type { Judgement, LinkFault } from './LinkJudge.js';

interface DuplicateLink {
  key: string;
  url: string;
  fault: LinkFault;
  page: string;
  places: Place[];
}

/** The same for one link on each duplicate of a page, also where it points into the page itself. */
function keyOf(original: string, url: string, page: string): string {
  return `${original} ${url.startsWith(`${page}#`) ? url.slice(page.length) : url}`;
}

/** Passes on a page's links once. A duplicate adds only faults of its own, which come of relative links. */
export class DuplicateLinks {
  readonly #told = new Set<string>();
  readonly #waiting: DuplicateLink[] = [];
  readonly #withDuplicates = new Set<string | null>();

  constructor(
    private readonly collector: Collector,
    resources: Iterable<Resource>,
  ) {
    for (const { duplicateOf } of resources) this.#withDuplicates.add(duplicateOf);
  }

  /** `original` is the address that stands for the page, which may be its own. */
  add(original: string, url: string, judgement: Judgement, page: string, places: Place[]): void {
    if (page === original) this.collector.add(url, judgement, page, places);
    if (typeof judgement === 'string' || !this.#withDuplicates.has(original)) return;
    const key = keyOf(original, url, page);
    if (page === original) this.#told.add(key);
    else this.#waiting.push({ key, url, fault: judgement, page, places });
  }

  /** Call after the last link. */
  settle(): void {
    for (const { key, url, fault, page, places } of this.#waiting.sort((a, b) => compareText(a.page, b.page))) {
      if (!this.#told.has(key)) this.collector.add(url, fault, page, places);
      this.#told.add(key);
    }
  }
}
