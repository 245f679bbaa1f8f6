import type { Credentials } from '../../config/settings.js';
import type { SiteRole, SiteRoles } from '../../config/sites/Sites.js';
import type { StartingPoint } from '../../model/fetching.js';
import { folderOf, pathOf } from '../../model/folders.js';
import { originOf } from '../../model/url/target.js';
import { KeySet } from './KeySet.js';
import { folderKey, hashOf, mayNameFolder, siteKey, siteName } from './listed.js';

/** The origins whose credentials may go to `origin`: itself, and on the default port its http counterpart. */
function sourcesOf(origin: string): string[] {
  return /:\d+$/.test(origin) ? [origin] : [origin, origin.replace(/^https:/, 'http:')];
}

/** The sites and folders of a crawl's several starting points. */
export class ListedSites implements SiteRoles {
  /** Whether the starting points lie on unrelated sites. Known only if there are credentials that name no host. */
  spansSites = false;
  readonly #keys = new KeySet();
  readonly #logins = new Map<string, Credentials>();

  get hasUserInUrl(): boolean {
    return this.#logins.size > 0;
  }

  /** Returns whether the starting point is the first on its origin. */
  add({ url, auth }: StartingPoint): boolean {
    const origin = originOf(url);
    if (auth && !this.#logins.has(origin)) this.#logins.set(origin, auth);
    if (!mayNameFolder(url)) this.#keys.add(folderKey(siteName(url), folderOf(pathOf(url))));
    if (!this.#keys.add(hashOf(origin))) return false;
    this.#keys.add(siteKey(url));
    return true;
  }

  /** Adds the keys of the sites and folders that responses have revealed. */
  learn(keys: number[]): void {
    for (const key of keys) this.#keys.add(key);
  }

  roleOf(key: string): SiteRole {
    const { origin } = new URL(key);
    const auth = sourcesOf(origin).flatMap((source) => this.#logins.get(source) ?? [])[0] ?? null;
    return {
      baseSite: this.#keys.has(siteKey(origin)),
      typed: this.isTyped(origin),
      spansSites: this.spansSites,
      auth,
      listed: this,
    };
  }

  isTyped(origin: string): boolean {
    return sourcesOf(origin).some((source) => this.#keys.has(hashOf(source)));
  }

  hasFolderOf(url: string): boolean {
    const [site, path] = [siteName(url), `${pathOf(url)}/`];
    for (let slash = 0; slash >= 0; slash = path.indexOf('/', slash + 1)) {
      if (this.#keys.has(folderKey(site, path.slice(0, slash + 1)))) return true;
    }
    return false;
  }
}
