import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';

/**
 * For the command only: flags hold for the whole process, which a library has no right to change. Call it as late as
 * possible before the first request, since a changed flag voids the compiled code that Node starts its threads with.
 */
export function tuneV8(): void {
  // Each thread compiles for itself. With inlining, compiling is a fifth of a 10,000-page crawl's work.
  setFlagsFromString('--no-turbo-inlining');
  // Optimising undici's parser takes longer than a small crawl, and the process cannot end until that is done.
  setFlagsFromString('--wasm-tiering-budget=200000000');
  // V8 would let each heap grow to four times what is alive in it, which doubles the memory for large pages.
  setFlagsFromString('--heap-growing-percent=30');
  // The crawl's own threads fill so few cores, and a collection would wait for helpers that have none.
  if (availableParallelism() <= 3) setFlagsFromString('--no-parallel-scavenge');
}
