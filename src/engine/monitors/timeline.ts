import type { TimelinePoint } from '../../model/TimelinePoint.js';

const FIRST_STRETCH_MS = 100;
const MOST_POINTS = 400;

/** Throughput and load over time. Stretches double as the crawl goes on, so that it stays small. */
export class Timeline {
  #points: TimelinePoint[] = [];
  #stretchMs = FIRST_STRETCH_MS;

  get points(): TimelinePoint[] {
    return this.#points;
  }

  add(point: TimelinePoint): void {
    const [before, last] = [this.#points.at(-2)?.atMs ?? 0, this.#points.at(-1)];
    if (!last || last.atMs - before >= this.#stretchMs) {
      this.#points.push({ ...point });
    } else {
      const weight = (point.atMs - last.atMs) / (point.atMs - before || 1);
      last.atMs = point.atMs;
      last.requests += point.requests;
      last.bytes += point.bytes;
      last.spiders += (point.spiders - last.spiders) * weight;
      last.thinkers += (point.thinkers - last.thinkers) * weight;
    }
    if (this.#points.length <= MOST_POINTS) return;
    const points = this.#points;
    this.#points = [];
    this.#stretchMs *= 2;
    for (const old of points) this.add(old);
  }
}
