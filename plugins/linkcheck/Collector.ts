import type { Crawl } from '../../src/index.js';
import { compareReferrers, compareText, type Fault, type Referrer } from './findings.js';
import type { Judgement } from './LinkJudge.js';
import { fileOf } from './localFolder.js';

export interface FaultyLink extends Fault {
  url: string;
  internal: boolean;
  referrers: Referrer[];
}

type Place = [line: number | null, text: string];

/** Counts the links, and gathers the referrers of those with a fault. */
export class Collector {
  links = 0;
  skipped = 0;
  readonly #faulty = new Map<string, FaultyLink>();
  readonly #files = new Map<string, string | undefined>();

  constructor(private readonly local: Crawl['local']) {}

  add(url: string, judgement: Judgement, pageUrl: string, places: Place[]): void {
    this.links += places.length;
    if (judgement === 'skipped') this.skipped += places.length;
    if (typeof judgement === 'string') return;
    const link = this.#faulty.get(url) ?? { url, ...judgement, referrers: [] };
    this.#faulty.set(url, link);
    for (const [line, text] of places) link.referrers.push({ url: pageUrl, line, text, ...this.#fileOf(pageUrl) });
  }

  /** In an order that does not depend on the crawl's. */
  faultyLinks(): FaultyLink[] {
    return [...this.#faulty.values()]
      .map((link) => ({ ...link, referrers: distinct(link.referrers) }))
      .sort((a, b) => compareText(a.verdict, b.verdict) || compareText(a.url, b.url));
  }

  #fileOf(pageUrl: string): { file?: string } {
    if (!this.#files.has(pageUrl)) this.#files.set(pageUrl, fileOf(this.local, pageUrl));
    const file = this.#files.get(pageUrl);
    return file === undefined ? {} : { file };
  }
}

/** One file can be several pages, such as `guide/` and `guide/index.html`. */
function distinct(referrers: Referrer[]): Referrer[] {
  const order = (a: Referrer, b: Referrer): number => compareReferrers(a, b) || compareText(a.text, b.text);
  return referrers
    .sort((a, b) => order(a, b) || compareText(a.url, b.url))
    .filter((referrer, index, all) => index === 0 || order(all[index - 1], referrer) !== 0);
}
