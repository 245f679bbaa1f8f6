import type { Mount } from './fetching.js';
import type { Target } from './url/target.js';

/** A local folder is a site of its own, apart from the rest of the origin that it stands in for. */
export function siteOf({ url, origin }: Target, mount: Mount | null): string {
  return mount && url.startsWith(mount.url) ? mount.url : origin;
}
