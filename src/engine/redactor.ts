import type { SpiderContext } from './SpiderContext.js';

const EARLIER_COOKIES = 'earlier cookies';
const MOST_EARLIER_COOKIES = 200;

/** Notes each cookie from now on. A page that an earlier process stored may hold one that has since been replaced. */
export async function watchCookies({
  store: { cookies },
  secrets,
}: Pick<SpiderContext, 'store' | 'secrets'>): Promise<void> {
  const stored = await cookies.watch((pair) => secrets.addCookie(pair));
  const earlier = [...new Set([...(cookies.recall<string[]>(EARLIER_COOKIES) ?? []), ...stored])];
  for (const pair of earlier) secrets.addCookie(pair);
  if (earlier.length > 0) cookies.remember(EARLIER_COOKIES, earlier.slice(-MOST_EARLIER_COOKIES));
}

/** Adds the secrets of every stored site and response to those that this process has met. */
export async function redactorOf({
  crawl,
  sites,
  store,
  secrets,
}: Pick<SpiderContext, 'crawl' | 'sites' | 'store' | 'secrets'>): Promise<((bytes: Buffer) => Buffer) | undefined> {
  const seen = new Set<string>(['']);
  for await (const rows of crawl.rowBatches()) {
    for (const { site, status, notes } of rows) {
      if (status !== null && !seen.has(site)) {
        seen.add(site);
        secrets.addHeaders(sites.get(site, store.state.base).profile.secretHeaders);
      }
      for (const [name, value] of notes.body?.responseHeaders ?? [])
        if (name.toLowerCase() === 'set-cookie') secrets.addCookie(value);
    }
  }
  return secrets.isEmpty ? undefined : secrets.redact;
}
