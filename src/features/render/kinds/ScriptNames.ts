import { crc32 } from 'node:zlib';

const PLACES = 1 << 16;
const MOST_STEPS = 8;
/** A script of up to this length is the site's own, and may reach an element by any of its words. */
const SHORT_SCRIPT = 20_000;
const MOST_READ = 3_000_000;
const WORD = /[a-z_][\w-]{1,60}/gi;
/** An id or a class in a selector, or as the argument of a lookup. */
const LOOKUP = /(?:#|(?:ById|ByClassName)\(["'`]|(?:["'`][a-z]{0,10}|[ >])\.)([a-z_][\w-]{1,60})/gi;

/** The words of a script that may be an element's id or class. */
export function namesIn(code: string): string[] {
  if (code.length <= SHORT_SCRIPT) return code.match(WORD) ?? [];
  return Array.from(code.slice(0, MOST_READ).matchAll(LOOKUP), ([, name]) => name);
}

/** The checksums of what a crawl's scripts name, in memory that the thinkers share with the main thread. */
export class ScriptNames {
  constructor(readonly memory: Int32Array = new Int32Array(new SharedArrayBuffer(PLACES * 4))) {}

  /** On the main thread. A name for which there is no room is left out. */
  add(name: string): void {
    const key = crc32(name) | 1;
    Atomics.compareExchange(this.memory, this.#placeOf(key), 0, key);
  }

  has(name: string): boolean {
    const key = crc32(name) | 1;
    return Atomics.load(this.memory, this.#placeOf(key)) === key;
  }

  #placeOf(key: number): number {
    for (let step = 0; ; step++) {
      const at = ((key >>> 1) + step) % PLACES;
      const held = Atomics.load(this.memory, at);
      if (held === key || held === 0 || step === MOST_STEPS) return at;
    }
  }
}
