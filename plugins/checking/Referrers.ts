import { compareReferrers, type Referrer } from './faults.js';

/** A page that holds links. All of the page's links share one such object. */
export type Source = Pick<Referrer, 'url' | 'file'>;

/** The places that link to one URL. A footer's link has one on every page, so they are kept in columns. */
export class Referrers {
  #sources: Source[] = [];
  #lines: (number | null)[] = [];
  #texts: string[] = [];
  #isSorted = true;

  get length(): number {
    return this.#sources.length;
  }

  add(source: Source, line: number | null, text: string): void {
    const last = this.#texts.at(-1);
    this.#sources.push(source);
    this.#lines.push(line);
    // Equal strings are separate copies until one stands for both.
    this.#texts.push(last === text ? last : text);
    this.#isSorted = false;
  }

  /** By page or file, then by line. */
  first(count: number): Referrer[] {
    if (!this.#isSorted) this.#sort();
    return this.#sources.slice(0, count).map(({ url, file }, index) => {
      const referrer: Referrer = { url, line: this.#lines[index], text: this.#texts[index] };
      if (file) referrer.file = file;
      return referrer;
    });
  }

  /** A stored record holds all the referrers. */
  toJSON(): Referrer[] {
    return this.first(this.length);
  }

  #sort(): void {
    const places = this.#sources.map(({ url, file }, index) => ({ url, file, line: this.#lines[index], index }));
    const order = places.sort(compareReferrers).map(({ index }) => index);
    this.#sources = order.map((index) => this.#sources[index]);
    this.#lines = order.map((index) => this.#lines[index]);
    this.#texts = order.map((index) => this.#texts[index]);
    this.#isSorted = true;
  }
}
