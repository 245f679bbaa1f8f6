import { originOf, targetOf } from '../../model/url/target.js';

export type ListedUrl = [url: string, opensSite: boolean];

/** Never 0, which marks an empty slot in a `KeySet`. */
export function hashOf(text: string): number {
  const { high, low } = targetOf(text);
  return (high >>> 12) * 2 ** 32 + (low >>> 0) + 1;
}

/** As for the base site, `www.` makes no difference, nor does the scheme on the default port. */
export function siteName(url: string): string {
  const origin = originOf(url);
  return /:\d+$/.test(origin) ? origin.replace('//www.', '//') : origin.replace(/^https?:\/\/(www\.)?/, '');
}

export function siteKey(url: string): number {
  return hashOf(`site ${siteName(url)}`);
}

export function folderKey(site: string, folder: string): number {
  return hashOf(`folder ${site}${folder}`);
}

/** For a path such as `/docs`, only the response tells whether it is a page in `/` or redirects to `/docs/`. */
export function mayNameFolder(url: string): boolean {
  const [path] = url.split('?', 1);
  return !/^$|\.[a-z]+$/.test(path.slice(path.lastIndexOf('/') + 1));
}
