import type { Sample } from '../protocol.js';
import { soughtPattern } from './kindOf.js';
import { ScriptNames } from './ScriptNames.js';
import { StaticKinds } from './StaticKinds.js';

/** A kind is static once this many of its pages have gained nothing. */
const SAMPLES = 2;
const MOST_KINDS = 50_000;
const MOST_LOADED = 50_000;
const MOST_SOUGHT = 300;

interface Kind {
  verdict?: 'gains' | 'static';
  started: number;
  finished: number;
  /** The pages that wait for the verdict. */
  waiting: (() => void)[];
}

/** Learns which kinds of page gain from a browser. One page that gains decides for its kind. */
export class Kinds {
  readonly static = new StaticKinds();
  readonly named = new ScriptNames();
  /** A pattern for what scripts have looked for in vain. A page that has any of it is of another kind. */
  sought: string | undefined;
  readonly #kinds = new Map<number, Kind>();
  /** What the samples' scripts have loaded. It is one set for all kinds, since a tab's cache hides a repeated request. */
  readonly #loaded = new Set<string>();
  readonly #names = new Set<string>();

  /** Waits until it is clear whether the page is to be rendered, and whether as a sample, which `learn` must follow. */
  async decide(id: number, mustRender: boolean): Promise<'render' | 'sample' | 'skip'> {
    if (!this.#kinds.has(id) && this.#kinds.size >= MOST_KINDS) return 'render';
    const kind = this.#kinds.get(id) ?? { started: 0, finished: 0, waiting: [] };
    this.#kinds.set(id, kind);
    while (!kind.verdict && !mustRender && kind.started >= SAMPLES)
      await new Promise<void>((resolve) => kind.waiting.push(resolve));
    if (kind.verdict === 'gains') return 'render';
    if (kind.verdict === 'static' && !mustRender) return 'skip';
    kind.started++;
    return 'sample';
  }

  /** Returns whether the kind gains. A page that has failed gives no sample. */
  learn(id: number, sample: Sample | undefined): boolean {
    const kind = this.#kinds.get(id) as Kind;
    if (sample) {
      const loadsOwnFiles = kind.finished > 0 && sample.loaded.some((url) => !this.#loaded.has(url));
      for (const url of sample.loaded) if (this.#loaded.size < MOST_LOADED) this.#loaded.add(url);
      for (const name of sample.named) this.named.add(name);
      if (sample.hasGained || loadsOwnFiles) kind.verdict = 'gains';
      else this.#noteSought(sample.sought);
      if (++kind.finished >= SAMPLES) kind.verdict ??= 'static';
      if (kind.verdict && !this.static.set(id, kind.verdict === 'static')) kind.verdict = 'gains';
    } else kind.started--;
    for (const wake of kind.waiting.splice(0, kind.verdict ? Number.POSITIVE_INFINITY : 1)) wake();
    return kind.verdict === 'gains';
  }

  #noteSought(names: string[]): void {
    for (const name of names) if (this.#names.size < MOST_SOUGHT) this.#names.add(name);
    this.sought = soughtPattern(this.#names);
  }
}
