import { createRequire } from 'node:module';

let library: typeof import('undici') | undefined;

/** Loading undici is the largest part of a spider's start, and a crawl of local files may never need it. */
export function undici(): typeof import('undici') {
  library ??= createRequire(import.meta.url)('undici') as typeof import('undici');
  return library;
}
