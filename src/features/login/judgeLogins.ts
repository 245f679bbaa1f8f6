import type { SpiderContext } from '../../engine/SpiderContext.js';
import { registrableDomain } from '../../model/domains.js';
import { IS_BASE, IS_SITEMAP, isPage, LISTED } from '../../model/flags.js';
import type { Row } from '../../model/rows.js';
import { showsForm } from './Barriers.js';
import { CredentialCheck } from './CredentialCheck.js';
import type { Logins } from './Logins.js';
import { SITE_LOGIN } from './settings.js';

const LOGIN_ADDRESS =
  /log+[-_]?[io]n|sign[-_]?[io]n|auth|sso|session|anmeld|loggen|connexion|sesion|entrar|acce[ds]|logow|v[kh]+od/i;

/** A POST is never sent again, and an asset or a sitemap may be shut to everybody. */
function isTelling({ status, grant, flags, notes, url }: Row): boolean {
  if (status === null || grant !== 'full' || notes.request || !url.startsWith('http')) return false;
  return (flags & (IS_BASE | LISTED)) !== 0 || (isPage(flags) && !(flags & IS_SITEMAP));
}

/** Why a credential of the run has not logged in, if any. The evidence comes from the store, so a resumed run counts whole. */
export async function loginFailure(
  { crawl, store, sites, run: { mode } }: Pick<SpiderContext, 'crawl' | 'store' | 'sites' | 'run'>,
  logins: Logins,
): Promise<string | undefined> {
  const { run, base } = store.state;
  const client = logins.clientForChecks();
  const checks = new Map<string, CredentialCheck>();
  let hasCookies: boolean | undefined;
  let hasMetLogin = false;
  for await (const rows of crawl.rowBatches()) {
    for (const row of rows) {
      hasMetLogin ||= LOGIN_ADDRESS.test(row.url) || showsForm(row);
      if (row.run !== run || row.site === '' || row.status === null) continue;
      const site = sites.get(row.site, base);
      hasCookies ||= site.local || logins.fileReaches(site);
      const credential = isTelling(row) ? logins.unprovenAt(site) : undefined;
      if (!credential) continue;
      const key = `${credential.kind} ${credential.loginUrl ?? registrableDomain(new URL(site.key).hostname)}`;
      if (!checks.has(key)) checks.set(key, new CredentialCheck(credential, client, (url) => crawl.row(url)));
      checks.get(key)?.add({ ...row, url: row.url.split('#', 1)[0] });
    }
  }
  const first = sites.get(base.sites[0], base);
  const { cookies, form } = first.settings.valuesOf(SITE_LOGIN) ?? {};
  if (cookies && !form && hasCookies === false) return logins.noCookieFor(first);
  for (const check of checks.values()) {
    const failure = await check.failure({ isAlone: checks.size === 1, isResumed: mode === 'resume', hasMetLogin });
    if (failure) return failure;
  }
  return undefined;
}
