/** How long a site's pages took with many requests at once, and how long with one. */
export interface Strain {
  atOnce: number;
  loadedMs: number;
  aloneMs: number;
}

/** The load must double a page's time, and add this much to it. */
const LEAST_ADDED_MS = 200;
/** In standard errors. A slope under this may be chance. */
const LEAST_CONFIDENCE = 4;
/** One page is weak evidence, so it counts only against responses as slow as this. */
const SLOW_MS = 1000;

/** Tells a server that our requests slow down from one that is slow anyway, by a least-squares line of time on load. */
export class ServerStrain {
  #count = 0;
  #meanLoad = 0;
  #meanMs = 0;
  #loadSquares = 0;
  #msSquares = 0;
  #products = 0;
  #firstMs = 0;

  /** `load` counts the site's requests that were under way, with this one. Static files say nothing of the pages. */
  hear(load: number, result: { mime: string | null; latencyMs: number } | { cause: string; timeMs: number }): void {
    if ('latencyMs' in result) {
      if (result.mime?.endsWith('html') || result.mime?.endsWith('json')) this.#add(load, result.latencyMs);
    } else if (result.cause === 'timeout') this.#add(load, result.timeMs);
  }

  #add(load: number, ms: number): void {
    if (++this.#count === 1) this.#firstMs = ms;
    const [loadStep, msStep] = [load - this.#meanLoad, ms - this.#meanMs];
    this.#meanLoad += loadStep / this.#count;
    this.#meanMs += msStep / this.#count;
    this.#loadSquares += loadStep * (load - this.#meanLoad);
    this.#msSquares += msStep * (ms - this.#meanMs);
    this.#products += loadStep * (ms - this.#meanMs);
  }

  get verdict(): Strain | undefined {
    const [atOnce, loadedMs] = [this.#meanLoad, this.#meanMs];
    const aloneMs = this.#byQueueing() ?? this.#bySharing();
    const isStrained = aloneMs !== undefined && loadedMs >= Math.max(2 * aloneMs, aloneMs + LEAST_ADDED_MS);
    return isStrained ? { atOnce, loadedMs, aloneMs } : undefined;
  }

  /** The estimate for a server that queues: a request waits longer, the more have gone before it. */
  #byQueueing(): number | undefined {
    const slope = this.#products / this.#loadSquares;
    const explained = slope * this.#products;
    const isSure = explained * (this.#count - 2) > LEAST_CONFIDENCE ** 2 * Math.max(0, this.#msSquares - explained);
    const aloneMs = Math.max(this.#firstMs, this.#meanMs - slope * (this.#meanLoad - 1));
    return slope > 0 && isSure && aloneMs * 2 <= this.#meanMs ? aloneMs : undefined;
  }

  /** A server that shares its time slows a whole burst alike, to about the first page's time for each request. */
  #bySharing(): number | undefined {
    const ofExpected = this.#meanMs / (this.#firstMs * this.#meanLoad);
    return this.#meanMs >= SLOW_MS && ofExpected > 1 / 2 && ofExpected < 4 ? this.#firstMs : undefined;
  }
}
