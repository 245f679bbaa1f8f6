import { compareText } from './faults.js';
import type { Judgement, LinkFault } from './LinkJudge.js';
import type { LocalFiles } from './localFolder.js';
import { Referrers, type Source } from './Referrers.js';

export interface FaultyLink extends LinkFault {
  /** The URLs of the links, with their fragments. */
  linkedAs: Set<string>;
  referrers: Referrers;
}

export type Place = [line: number | null, text: string];

/** Counts the links, and gathers the referrers of the faulty ones. */
export class Collector {
  links = 0;
  skipped = 0;
  readonly #faulty = new Map<string, FaultyLink>();
  #source: Source | undefined;

  constructor(private readonly files: LocalFiles) {}

  add(url: string, judgement: Judgement, pageUrl: string, places: Place[]): void {
    this.links += places.length;
    if (judgement === 'skipped') this.skipped += places.length;
    if (typeof judgement === 'string') return;
    const link: FaultyLink = this.#faulty.get(judgement.url) ?? {
      ...judgement,
      linkedAs: new Set(),
      referrers: new Referrers(),
    };
    this.#faulty.set(link.url, link);
    link.linkedAs.add(url);
    if (this.#source?.url !== pageUrl) this.#source = { url: pageUrl, file: this.files.fileOf(pageUrl) };
    for (const [line, text] of places) link.referrers.add(this.#source, line, text);
  }

  /** In an order that does not depend on the crawl's. */
  faultyLinks(): FaultyLink[] {
    return [...this.#faulty.values()].sort((a, b) => compareText(a.verdict, b.verdict) || compareText(a.url, b.url));
  }
}
