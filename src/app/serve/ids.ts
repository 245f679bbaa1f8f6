import { hash } from 'node:crypto';

/** An id in the shape of a UUID, which is the same each time for the same parts. */
export function derivedId(...parts: unknown[]): string {
  return hash('sha1', JSON.stringify(parts)).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-5$3-8$4-$5');
}
